#include "wasm/tools/bindings/js_markup.h"

namespace anyswipe {
namespace {

using emscripten::val;

/// A YAML alias is a shared reference and may form a cycle. The builder's limits end the recursion.
void addNode(const val& node, std::string name, DocumentBuilder& builder) {
  const int line = node["line"].as<int>();
  const val children = node["children"];
  if (children.isUndefined()) {
    builder.addScalar(std::move(name), line, node["text"].as<std::string>());
    return;
  }
  const val names = node["names"];
  const bool isMap = !names.isUndefined();
  builder.open(isMap ? Node::Kind::kMap : Node::Kind::kList, std::move(name), line);
  const int count = children["length"].as<int>();
  for (int i = 0; i < count; ++i) {
    addNode(children[i], isMap ? names[i].as<std::string>() : "", builder);
  }
  builder.close();
}

void addDocument(const val& parsed, void (*throwSyntaxError)(int, std::string_view),
                 DocumentBuilder& builder) {
  if (parsed.hasOwnProperty("root")) {
    addNode(parsed["root"], parsed["name"].as<std::string>(), builder);
    return;
  }
  const int line = parsed["line"].as<int>();
  const auto kind = parsed["kind"].as<std::string>();
  if (kind == "depth") throwNestingLimitError(line);
  if (kind == "size") throwSizeLimitError(line);
  throwSyntaxError(line, parsed["cause"].as<std::string>());
}

}  // namespace

void JsMarkup::readYaml(const std::string& text, DocumentBuilder& builder) const {
  addDocument(parsers_.call<val>("readYaml", text), throwYamlSyntaxError, builder);
}

void JsMarkup::readXml(const std::string& text, DocumentBuilder& builder) const {
  addDocument(parsers_.call<val>("readXml", text), throwXmlSyntaxError, builder);
}

}  // namespace anyswipe
