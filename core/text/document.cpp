#include "core/text/document.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxDocumentValueCount = 50'000;
constexpr std::size_t kMaxDocumentBytes = 5 * limits::kMaxLayoutBytes;
constexpr float kMaxNumberMagnitude = 1e7F;
constexpr std::size_t kMaxQuoteLength = 40;

}  // namespace

void throwErrorAtLine(int line, std::string_view cause) {
  throw Error("line " + std::to_string(line) + ": " + std::string(cause));
}

void throwYamlSyntaxError(int line, std::string_view cause) {
  throwErrorAtLine(line,
                   "this is not valid YAML (" + std::string(cause) +
                       "). Check that it is indented with spaces like the lines around it, and put "
                       "quotes around a key or a text that has punctuation");
}

void throwXmlSyntaxError(int line, std::string_view cause) {
  throwErrorAtLine(line, "this is not valid XML (" + std::string(cause) +
                             "). Close each tag and quote, and write < as &lt; and & as &amp;");
}

void throwNestingLimitError(int line) {
  throwErrorAtLine(
      line, "the file nests deeper than the limit of " + std::to_string(limits::kMaxNestingDepth));
}

void throwSizeLimitError(int line) {
  throwErrorAtLine(line, "the file expands to more than the limit of " +
                             std::to_string(kMaxDocumentValueCount) + " values or " +
                             std::to_string(kMaxDocumentBytes / 1'000'000) + " MB");
}

std::string quoteForMessage(std::string_view text) {
  const std::u32string codePoints = toCodePoints(text);
  return '"' + toUtf8(codePoints.substr(0, kMaxQuoteLength)) +
         (codePoints.size() > kMaxQuoteLength ? "…\"" : "\"");
}

void Node::throwError(std::string_view cause) const { throwErrorAtLine(line, cause); }

const Node* Node::find(std::string_view field) const {
  const auto found = std::ranges::find(children, field, &Node::name);
  return isMap() && found != children.end() ? &*found : nullptr;
}

std::string_view Node::getText(std::string_view field) const {
  const Node* node = find(field);
  if (node == nullptr) return {};
  if (!node->isScalar())
    node->throwError(quoteForMessage(field) + " must be a single value, not a list or a map");
  return node->text;
}

std::optional<float> Node::getNumber(std::string_view field) const {
  const std::string digits(getText(field));
  if (digits.empty()) return std::nullopt;
  char* end = nullptr;
  const float number = std::strtof(digits.c_str(), &end);
  // The Android keyboards use Java's number parser, which allows a type suffix and trailing
  // whitespace.
  const bool hasDigits = end != digits.c_str();
  std::string_view suffix = end;
  if (!suffix.empty() && std::string_view("fFdD").contains(suffix[0])) suffix.remove_prefix(1);
  if (!hasDigits || suffix.find_first_not_of(" \t\r\n") != std::string_view::npos ||
      std::isnan(number) || std::abs(number) > kMaxNumberMagnitude) {
    find(field)->throwError(quoteForMessage(field) + " must be a number, such as 1.5, but is " +
                            quoteForMessage(digits));
  }
  return number;
}

Node& DocumentBuilder::add(Node node) {
  byteCount_ += node.name.size() + node.text.size();
  if (++valueCount_ > kMaxDocumentValueCount || byteCount_ > kMaxDocumentBytes)
    throwSizeLimitError(node.line);
  // Only the innermost open node gains children, so the pointers in `openNodes_` stay valid.
  return (openNodes_.empty() ? roots_ : openNodes_.back()->children).emplace_back(std::move(node));
}

void DocumentBuilder::addScalar(std::string name, int line, std::string text) {
  if (!isUtf8(name) || !isUtf8(text))
    throwErrorAtLine(line, "an escape here stands for no character");
  add({Node::Kind::kScalar, line, std::move(name), std::move(text), {}});
}

void DocumentBuilder::open(Node::Kind kind, std::string name, int line) {
  if (openNodes_.size() >= wrapperDepth_ + limits::kMaxNestingDepth) throwNestingLimitError(line);
  if (!isUtf8(name)) throwErrorAtLine(line, "an escape here stands for no character");
  openNodes_.push_back(&add({kind, line, std::move(name), {}, {}}));
}

Node DocumentBuilder::finish() && { return roots_.empty() ? Node() : std::move(roots_.front()); }

}  // namespace anyswipe
