#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/decoder/gesture/encoder_input.h"

namespace anyswipe {

class Model;

/// Runs a model's network with ONNX Runtime. Thread-safe; run() uses only the calling thread.
class Encoder {
 public:
  /// Throws an Error unless `onnxBytes` is a model whose golden swipes reproduce the recorded
  /// outputs.
  explicit Encoder(std::string_view onnxBytes);
  ~Encoder();

  [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }
  [[nodiscard]] std::vector<float> run(const EncoderInput& input) const;

 private:
  struct Runtime;

  std::shared_ptr<const Model> model_;
  std::unique_ptr<Runtime> runtime_;
};

}  // namespace anyswipe
