#pragma once

#include <span>
#include <vector>

namespace anyswipe {

/// A small network of dense layers with ReLU activations and one linear output.
class MultilayerPerceptron {
 public:
  static constexpr std::size_t kMaxLayerWidth = 256;

  struct Layer {
    /// A row-major [input][output] matrix.
    std::vector<float> weights;
    std::vector<float> biases;
  };

  /// Throws an Error unless the layer sizes chain from `inputCount` inputs to one output, and each
  /// hidden layer has a multiple of 32 outputs, at most kMaxLayerWidth.
  MultilayerPerceptron(std::size_t inputCount, std::vector<Layer> layers);

  [[nodiscard]] float evaluate(std::span<const float> inputs) const;

 private:
  std::vector<Layer> layers_;
};

}  // namespace anyswipe
