#include "core/decoder/ranking/multilayer_perceptron.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"

namespace anyswipe {
namespace {

/// Hidden layers are computed in blocks of this many outputs, so that the sums stay in registers.
constexpr std::size_t kBlockSize = 32;

/// Explicit SIMD, because auto-vectorized loops store the sums in memory.
using Float4 [[gnu::vector_size(16)]] = float;

Float4 loadFloat4(const float* values) {
  Float4 result;
  std::memcpy(&result, values, sizeof result);
  return result;
}

void applyHiddenLayer(const MultilayerPerceptron::Layer& layer, std::span<const float> in,
                      std::span<float> out) {
  // Skip the zero inputs, which are the majority after a ReLU.
  std::array<std::uint16_t, MultilayerPerceptron::kMaxLayerWidth> activeIndices;
  std::size_t activeCount = 0;
  for (std::size_t i = 0; i < in.size(); ++i) {
    activeIndices[activeCount] = static_cast<std::uint16_t>(i);
    activeCount += in[i] != 0 ? 1 : 0;
  }
  for (std::size_t first = 0; first < out.size(); first += kBlockSize) {
    std::array<Float4, kBlockSize / 4> sums;
    for (std::size_t j = 0; j < sums.size(); ++j)
      sums[j] = loadFloat4(&layer.biases[first + 4 * j]);
    for (const std::size_t i : std::span(activeIndices).first(activeCount)) {
      const float* weights = &layer.weights[i * out.size() + first];
      for (std::size_t j = 0; j < sums.size(); ++j) sums[j] += in[i] * loadFloat4(weights + 4 * j);
    }
    for (std::size_t j = 0; j < sums.size(); ++j) {
      const Float4 rectified = sums[j] > 0 ? sums[j] : Float4{};
      std::memcpy(&out[first + 4 * j], &rectified, sizeof rectified);
    }
  }
}

}  // namespace

MultilayerPerceptron::MultilayerPerceptron(std::size_t inputCount, std::vector<Layer> layers)
    : layers_(std::move(layers)) {
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const Layer& layer = layers_[index];
    const std::size_t outputCount = layer.biases.size();
    const bool isLast = index + 1 == layers_.size();
    if (inputCount > kMaxLayerWidth) {
      throw Error(formatCompact("ranker layer {}: expected at most {} inputs, got {}", index,
                                kMaxLayerWidth, inputCount));
    }
    if (layer.weights.size() != inputCount * outputCount) {
      throw Error(formatCompact("ranker layer {}: expected {} x {} weights, got {}", index,
                                inputCount, outputCount, layer.weights.size()));
    }
    if (isLast ? outputCount != 1 : outputCount % kBlockSize != 0) {
      throw Error(formatCompact("ranker layer {}: the output count must be {}{}, got {}", index,
                                isLast ? "" : "a multiple of ", isLast ? 1 : kBlockSize,
                                outputCount));
    }
    inputCount = outputCount;
  }
  if (layers_.empty()) throw Error("the model's ranker has no layers");
}

float MultilayerPerceptron::evaluate(std::span<const float> inputs) const {
  std::array<std::array<float, kMaxLayerWidth>, 2> buffers;
  for (std::size_t i = 0; i + 1 < layers_.size(); ++i) {
    const std::span<float> outputs = std::span(buffers[i % 2]).first(layers_[i].biases.size());
    applyHiddenLayer(layers_[i], inputs, outputs);
    inputs = outputs;
  }
  const Layer& outputLayer = layers_.back();
  return std::transform_reduce(inputs.begin(), inputs.end(), outputLayer.weights.begin(),
                               outputLayer.biases[0]);
}

}  // namespace anyswipe
