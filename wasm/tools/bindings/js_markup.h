#pragma once

#include <emscripten/val.h>

#include <utility>

#include "core/text/document.h"

namespace anyswipe {

/// Implements `Markup` with the JavaScript parsers of wasm/tools/worker/markup.ts.
class JsMarkup final : public MarkupParser {
 public:
  explicit JsMarkup(emscripten::val parsers) : parsers_(std::move(parsers)) {}

  void readYaml(const std::string& text, DocumentBuilder& builder) const override;
  void readXml(const std::string& text, DocumentBuilder& builder) const override;

 private:
  emscripten::val parsers_;
};

}  // namespace anyswipe
