#include "wasm/bindings/shared/marshalling.h"

namespace anyswipe {

using emscripten::typed_memory_view;
using emscripten::val;

std::vector<float> toFloatVector(const val& array) {
  return emscripten::convertJSArrayToNumberVector<float>(array);
}

std::vector<Point> unpackPoints(const val& packed) {
  static_assert(sizeof(Point) == 3 * sizeof(double));
  std::vector<Point> points(packed["length"].as<std::size_t>() / 3);
  val(typed_memory_view(3 * points.size(), reinterpret_cast<double*>(points.data())))
      .call<void>("set", packed);
  return points;
}

val toJsFeatures(const EncoderInput& input) {
  val features = val::object();
  features.set("channels", input.channelCount);
  features.set("values",
               val(typed_memory_view(input.values.size(), input.values.data())).call<val>("slice"));
  return features;
}

}  // namespace anyswipe
