#include "core/simulation/learned/swipe_network.h"

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>

namespace anyswipe {
namespace {

constexpr std::size_t kStyleSize = 8;
constexpr std::size_t kHiddenSize = 64;
constexpr float kFixedPointScale = 1024;

template <std::size_t kInputCount, std::size_t kOutputCount>
struct DenseLayer {
  using Outputs = std::array<float, kOutputCount>;

  std::array<Outputs, kInputCount> weightsByInput;
  Outputs biases;

  /// Each output is summed in input order, so the result does not depend on the vector width.
  [[nodiscard]] Outputs apply(const std::array<float, kInputCount>& inputs) const {
    // Most activations are zero. Listing the others first avoids an unpredictable branch.
    std::array<std::uint8_t, kInputCount> nonzeroIndices{};
    std::size_t nonzeroCount = 0;
    for (std::size_t i = 0; i < kInputCount; ++i) {
      nonzeroIndices[nonzeroCount] = static_cast<std::uint8_t>(i);
      nonzeroCount += inputs[i] != 0 ? 1 : 0;
    }
    Outputs outputs = biases;
    for (const std::size_t i : std::span(nonzeroIndices).first(nonzeroCount)) {
      for (std::size_t j = 0; j < kOutputCount; ++j) outputs[j] += inputs[i] * weightsByInput[i][j];
    }
    return outputs;
  }
};

/// The members are in the order of the weights file.
struct NetworkWeights {
  DenseLayer<kSwipeFeatureCount + kStyleSize, kHiddenSize> input;
  std::array<DenseLayer<kHiddenSize, kHiddenSize>, 2> hidden;
  DenseLayer<kHiddenSize, sizeof(EventDistribution) / sizeof(float)> output;
  std::array<std::array<float, kStyleSize>, kUserStyleCount> styles;
};

// #embed is standard in C23 and C++26, and an extension in C++23.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wc23-extensions"
#endif
/// Little-endian 16-bit integers, which are the weights times kFixedPointScale.
constexpr std::uint8_t kWeightsFile[] = {
#embed "../../../models/simulator.weights"
};
constexpr std::size_t kWeightCount = sizeof(NetworkWeights) / sizeof(float);
static_assert(sizeof(kWeightsFile) == 2 * kWeightCount,
              "the size of models/simulator.weights does not match NetworkWeights");

std::unique_ptr<const NetworkWeights> decodeWeights() {
  std::vector<float> values(kWeightCount);
  for (std::size_t i = 0; i < kWeightCount; ++i) {
    const auto fixedPoint =
        static_cast<std::int16_t>(kWeightsFile[2 * i] | kWeightsFile[2 * i + 1] << 8U);
    values[i] = static_cast<float>(fixedPoint) / kFixedPointScale;
  }
  auto weights = std::make_unique<NetworkWeights>();
  std::memcpy(weights.get(), values.data(), sizeof(NetworkWeights));
  return weights;
}

std::array<float, kHiddenSize> applyRelu(std::array<float, kHiddenSize> values) {
  for (float& value : values) value = std::max(value, 0.0F);
  return values;
}

}  // namespace

EventDistribution predictEvent(const SwipeFeatures& features, std::size_t styleIndex) {
  static const std::unique_ptr<const NetworkWeights> weights = decodeWeights();
  std::array<float, kSwipeFeatureCount + kStyleSize> inputs{};
  std::ranges::copy(weights->styles[styleIndex], std::ranges::copy(features, inputs.begin()).out);
  auto activations = applyRelu(weights->input.apply(inputs));
  for (const auto& layer : weights->hidden) activations = applyRelu(layer.apply(activations));
  return std::bit_cast<EventDistribution>(weights->output.apply(activations));
}

}  // namespace anyswipe
