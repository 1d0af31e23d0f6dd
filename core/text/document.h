// A common tree for YAML, XML and JSON documents. Each node has its line number, for error
// messages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace anyswipe {

/// An XML element is a map named after its tag. Its children are its attributes, followed by its
/// child elements.
struct Node {
  enum class Kind : std::uint8_t { kScalar, kList, kMap };

  Kind kind = Kind::kScalar;
  int line = 1;
  /// The node's key in its parent map.
  std::string name;
  /// A scalar's value. It is always a string, so an unquoted y in YAML is a letter, not a boolean.
  std::string text;
  std::vector<Node> children;

  [[nodiscard]] bool isScalar() const { return kind == Kind::kScalar; }
  [[nodiscard]] bool isList() const { return kind == Kind::kList; }
  [[nodiscard]] bool isMap() const { return kind == Kind::kMap; }

  /// Returns null if this node is not a map or has no `field`.
  [[nodiscard]] const Node* find(std::string_view field) const;
  /// getText() and getNumber() return an empty value if `field` is absent, and throw an Error if it
  /// has another type.
  [[nodiscard]] std::string_view getText(std::string_view field) const;
  [[nodiscard]] std::optional<float> getNumber(std::string_view field) const;

  [[noreturn]] void throwError(std::string_view cause) const;
};

/// Throws an Error with the message "line LINE: CAUSE".
[[noreturn]] void throwErrorAtLine(int line, std::string_view cause);

/// A MarkupParser reports its errors with the next four functions, which call throwErrorAtLine.
[[noreturn]] void throwYamlSyntaxError(int line, std::string_view cause);
[[noreturn]] void throwXmlSyntaxError(int line, std::string_view cause);
[[noreturn]] void throwNestingLimitError(int line);
[[noreturn]] void throwSizeLimitError(int line);

/// Returns `text` in quotes for use in a message, truncated if it is long.
std::string quoteForMessage(std::string_view text);

/// Builds a tree from a parser's events. Throws an Error if the tree exceeds the nesting limit or
/// the size limit, which a small YAML file can do through aliases.
class DocumentBuilder {
 public:
  /// The first `wrapperDepth` levels are added by the caller, and do not count toward the nesting
  /// limit.
  explicit DocumentBuilder(std::size_t wrapperDepth = 0) : wrapperDepth_(wrapperDepth) {}

  void addScalar(std::string name, int line, std::string text);
  void open(Node::Kind kind, std::string name, int line);
  void close() { openNodes_.pop_back(); }
  /// Returns the root, or an empty scalar if nothing was added.
  Node finish() &&;

 private:
  Node& add(Node node);

  std::size_t wrapperDepth_;
  std::vector<Node> roots_;
  std::vector<Node*> openNodes_;
  std::size_t valueCount_ = 0;
  std::size_t byteCount_ = 0;
};

/// The YAML and XML parsers, which each platform implements because no header-only library is
/// suitable. They throw an Error whose message starts with the line number.
class MarkupParser {
 public:
  virtual ~MarkupParser() = default;

  /// Expands aliases, and reports null as an empty scalar.
  virtual void readYaml(const std::string& text, DocumentBuilder& builder) const = 0;
  virtual void readXml(const std::string& text, DocumentBuilder& builder) const = 0;
};

}  // namespace anyswipe
