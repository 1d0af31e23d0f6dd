#include "native/encoder.h"

#include <fmt/format.h>
#include <onnxruntime_cxx_api.h>

#include <array>

#include "core/base/error.h"
#include "core/decoder/model/model.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe {
namespace {

constexpr const char* kInputName = "features";
constexpr const char* kOutputName = "output";

Ort::SessionOptions makeSingleThreadedOptions() {
  // The network is too small to benefit from more threads. Callers decode one swipe per core
  // instead.
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  options.SetInterOpNumThreads(1);
  return options;
}

}  // namespace

struct Encoder::Runtime {
  explicit Runtime(std::string_view bytes)
      : session(environment, bytes.data(), bytes.size(), makeSingleThreadedOptions()) {}

  // Errors are thrown as exceptions, so logging would only duplicate them.
  Ort::Env environment{ORT_LOGGING_LEVEL_FATAL, "anyswipe"};
  Ort::MemoryInfo memoryInfo = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
  Ort::Session session;
};

Encoder::Encoder(std::string_view onnxBytes)
    : model_(std::make_shared<Model>(onnxBytes, nativeUnicode())) {
  try {
    runtime_ = std::make_unique<Runtime>(onnxBytes);
    for (std::size_t i = 0; i < model_->goldenCount(); ++i) {
      model_->checkGolden(i, run(model_->getGoldenInput(i)));
    }
  } catch (const Ort::Exception& error) {
    throw Error(fmt::format("ONNX Runtime cannot run the model: {}", error.what()));
  }
}

Encoder::~Encoder() = default;

std::vector<float> Encoder::run(const EncoderInput& input) const {
  const std::array<std::int64_t, 3> shape{1, input.channelCount, input.stepCount};
  // ONNX Runtime only reads its inputs, but has no const tensor type.
  auto* values = const_cast<float*>(input.values.data());
  const Ort::Value features = Ort::Value::CreateTensor(
      runtime_->memoryInfo, values, input.values.size(), shape.data(), shape.size());
  const std::vector<Ort::Value> outputs =
      runtime_->session.Run(Ort::RunOptions{nullptr}, &kInputName, &features, 1, &kOutputName, 1);

  const auto info = outputs.front().GetTensorTypeAndShapeInfo();
  if (info.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) {
    throw Error(fmt::format("the model's output must be a float32 tensor, got ONNX element type {}",
                            static_cast<int>(info.GetElementType())));
  }
  const auto* output = outputs.front().GetTensorData<float>();
  return {output, output + info.GetElementCount()};
}

}  // namespace anyswipe
