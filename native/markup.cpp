#include "native/markup.h"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>
#include <pugixml.hpp>

#include "native/utf8proc_unicode.h"

namespace anyswipe {
namespace {

void addYamlNode(const YAML::Node& node, std::string name, int parentLine,
                 DocumentBuilder& builder) {
  // yaml-cpp gives a null value the position of the next token, so use its parent's line.
  const int line = node.IsNull() ? parentLine : node.Mark().line + 1;
  if (!node.IsMap() && !node.IsSequence()) {
    builder.addScalar(std::move(name), line, node.IsScalar() ? node.Scalar() : "");
    return;
  }
  builder.open(node.IsMap() ? Node::Kind::kMap : Node::Kind::kList, std::move(name), line);
  for (const auto& item : node) {
    if (node.IsMap()) {
      addYamlNode(item.second, item.first.Scalar(), item.first.Mark().line + 1, builder);
    } else {
      addYamlNode(item, {}, line, builder);
    }
  }
  builder.close();
}

/// Converts each escaped surrogate pair, such as "\uD801\uDC50", which Android's YAML parser
/// accepts, to the form "\U00010450", which yaml-cpp requires.
std::string joinSurrogates(const std::string& text) {
  constexpr std::size_t kEscapeSize = 6;
  const auto readCodeUnit = [&](std::size_t offset) {
    unsigned unit = 0;
    if (offset + kEscapeSize <= text.size() && text.compare(offset, 2, "\\u") == 0) {
      std::from_chars(&text[offset + 2], &text[offset + kEscapeSize], unit, 16);
    }
    return unit;
  };
  std::string joined;
  for (std::size_t offset = 0; offset < text.size();) {
    const unsigned high = readCodeUnit(offset) - 0xD800;
    const unsigned low = readCodeUnit(offset + kEscapeSize) - 0xDC00;
    const bool isPair = high < 0x400 && low < 0x400;
    const std::size_t size = isPair ? 2 * kEscapeSize : text[offset] == '\\' ? 2 : 1;
    joined +=
        isPair ? fmt::format("\\U{:08X}", 0x10000 + (high << 10) + low) : text.substr(offset, size);
    offset += size;
  }
  return joined;
}

/// Converts byte offsets to line numbers. The offsets must not decrease between calls.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  int getLineNumber(std::ptrdiff_t offset) {
    for (; scannedOffset_ < std::min(offset, std::ssize(text_)); ++scannedOffset_) {
      line_ += text_[scannedOffset_] == '\n' ? 1 : 0;
    }
    return line_;
  }

 private:
  std::string_view text_;
  std::ptrdiff_t scannedOffset_ = 0;
  int line_ = 1;
};

void addXmlElement(pugi::xml_node element, LineCounter& lineCounter, DocumentBuilder& builder) {
  const int line = lineCounter.getLineNumber(element.offset_debug());
  builder.open(Node::Kind::kMap, element.name(), line);
  for (const pugi::xml_attribute attribute : element.attributes()) {
    builder.addScalar(attribute.name(), line, attribute.value());
  }
  for (const pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_element) addXmlElement(child, lineCounter, builder);
  }
  builder.close();
}

/// Whether `text`, which follows an ampersand, starts with a reference that XML defines.
bool startsReference(std::string_view text) {
  const std::size_t end = text.find(';');
  if (end == std::string_view::npos) return false;
  const std::string_view name = text.substr(0, end);
  const auto isNumber = [&](std::string_view prefix, const char* digits) {
    return name.starts_with(prefix) && name.size() > prefix.size() &&
           name.find_first_not_of(digits, prefix.size()) == std::string_view::npos;
  };
  return name == "lt" || name == "gt" || name == "amp" || name == "quot" || name == "apos" ||
         isNumber("#", "0123456789") || isNumber("#x", "0123456789abcdefABCDEF");
}

bool hasUnescapedAttribute(pugi::xml_node element) {
  return std::ranges::any_of(element.attributes(), [](pugi::xml_attribute attribute) {
    const std::string_view value = attribute.value();
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (value[i] == '<' || (value[i] == '&' && !startsReference(value.substr(i + 1))))
        return true;
    }
    return false;
  });
}

/// Rejects an unescaped < or & in an attribute value, which XML forbids but pugixml accepts.
void checkEscapes(const std::string& text) {
  pugi::xml_document unescaped;
  unescaped.load_buffer(text.data(), text.size(), pugi::parse_minimal, pugi::encoding_utf8);
  if (const pugi::xml_node element = unescaped.find_node(hasUnescapedAttribute)) {
    throwXmlSyntaxError(LineCounter(text).getLineNumber(element.offset_debug()),
                        "a value holds a bare < or &");
  }
}

class NativeMarkupParser final : public MarkupParser {
 public:
  void readYaml(const std::string& text, DocumentBuilder& builder) const override {
    try {
      addYamlNode(YAML::Load(joinSurrogates(text)), {}, 1, builder);
    } catch (const YAML::DeepRecursion& error) {
      throwNestingLimitError(error.mark.line + 1);
    } catch (const YAML::Exception& error) {
      // The message may quote one byte of a multibyte character, which would be invalid UTF-8.
      std::string cause = error.msg;
      std::erase_if(cause, [](char c) { return (c & 0x80) != 0; });
      throwYamlSyntaxError(error.mark.line + 1, cause);
    }
  }

  void readXml(const std::string& text, DocumentBuilder& builder) const override {
    pugi::xml_document document;
    LineCounter lineCounter(text);
    const pugi::xml_parse_result result = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
    if (!result)
      throwXmlSyntaxError(lineCounter.getLineNumber(result.offset), result.description());
    for (const pugi::xml_node node : document.children()) {
      if (node.type() != pugi::node_doctype) continue;
      if (std::string_view(node.value()).contains("<!ENTITY")) {
        throwXmlSyntaxError(lineCounter.getLineNumber(node.offset_debug()),
                            "entities of its own are not read");
      }
    }
    checkEscapes(text);
    addXmlElement(document.document_element(), lineCounter, builder);
  }
};

}  // namespace

FormatServices getNativeFormatServices() {
  static const NativeMarkupParser kMarkupParser;
  return {nativeUnicode(), kMarkupParser};
}

}  // namespace anyswipe
