// Marshalling between JavaScript and the core. Numeric data is copied once, as a typed array.
#pragma once

#include <emscripten/val.h>

#include <exception>
#include <string>
#include <type_traits>
#include <vector>

#include "core/decoder/gesture/encoder_input.h"
#include "core/decoder/gesture/swipe.h"

namespace anyswipe {

/// Returns the result of `function`, or its exception as a JavaScript Error. The Error is not
/// thrown, because an exception that leaves WebAssembly does not restore the stack pointer.
template <typename Function>
emscripten::val catchAsJsError(const Function& function) {
  using emscripten::val;
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Function>>) {
      function();
      return val::undefined();
    } else {
      return val(function());
    }
  } catch (const std::exception& error) {
    return val::global("Error").new_(std::string(error.what()));
  }
}

std::vector<float> toFloatVector(const emscripten::val& array);

/// `packed` is a Float64Array of x, y, t for each point.
std::vector<Point> unpackPoints(const emscripten::val& packed);

/// Copies the values, since other calls may reallocate this memory before the network runs.
emscripten::val toJsFeatures(const EncoderInput& input);

}  // namespace anyswipe
