#include "core/corpus/row_validation.h"

#include <algorithm>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/corpus/distance.h"
#include "core/corpus/field_rules.h"
#include "core/text/document.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

using Type = Row::Field::Type;

std::string_view describeFieldType(Type type) {
  if (type == Type::kInteger) return "an integer, without quotes or a decimal point";
  if (type == Type::kNumber) return "a number, without quotes";
  return type == Type::kString ? "a string" : "true or false";
}

const Row::Field* findField(const Row& row, std::string_view name) {
  const auto found = std::ranges::find(row.fields, name, &Row::Field::name);
  return found == row.fields.end() ? nullptr : &*found;
}

void checkFields(const Row& row) {
  for (const auto& [name, type, isRequired] : kFieldRules) {
    const Row::Field* field = findField(row, name);
    if (field == nullptr && isRequired) throw Error("the row has no \"" + std::string(name) + '"');
    if (field != nullptr && field->type != type &&
        (type != Type::kNumber || field->type != Type::kInteger)) {
      throw Error('"' + std::string(name) + "\" must be " + std::string(describeFieldType(type)));
    }
  }
  if (row.hasNonstandardPoints)
    throw Error(R"(each point needs "t", "x" and "y" as numbers, without quotes)");
  if (findField(row, "canvas_width")->number <= 0 || findField(row, "canvas_height")->number <= 0) {
    throw Error(R"("canvas_width" and "canvas_height" must be above 0)");
  }
  const Row::Field* dualFinger = findField(row, "dual_finger");
  if (dualFinger != nullptr && dualFinger->number != 0 && dualFinger->number != 1)
    throw Error(R"("dual_finger" must be 0 or 1)");
  if (dualFinger != nullptr && dualFinger->number == 0 && row.hasTwoFingers) {
    throw Error(R"("dual_finger" is 0, but "data" holds the strokes of two fingers)");
  }
}

void checkWord(const Row& row, const Unicode& unicode) {
  const std::vector<std::string_view> tokens = splitTokens(row.sentence);
  if (!row.wordIndex || *row.wordIndex >= tokens.size()) {
    throw Error(R"("word_idx" is outside "sentence": it must be a zero-based word index)");
  }
  const std::string_view token = tokens[*row.wordIndex];
  if (token != row.word && unicode.compose(token) != unicode.compose(row.word)) {
    throw Error(formatCompact(R"("word" is not the one at "word_idx" in "sentence": {} is not {})",
                              quoteForMessage(row.word), quoteForMessage(token)));
  }
}

}  // namespace

RowValidationResult validateRow(const Row& row, const Layout* layout, const Unicode& unicode) {
  RowValidationResult result{row.error, {}};
  try {
    if (!result.error.empty()) return result;
    checkFields(row);
    checkWord(row, unicode);
    for (std::size_t i = 0; i < row.strokeStarts.size(); ++i) {
      const std::size_t end =
          i + 1 < row.strokeStarts.size() ? row.strokeStarts[i + 1] : row.points.size();
      const auto stroke = std::span(row.points).first(end).subspan(row.strokeStarts[i]);
      if (!stroke.empty()) validateSwipe(stroke);
      if (!std::ranges::is_sorted(stroke, {}, &Point::t) && result.warnings.empty()) {
        result.warnings.emplace_back("the swipe's timestamps decrease");
      }
    }
  } catch (const Error& error) {
    return {error.what(), {}};
  }
  if (findField(row, "distance") == nullptr)
    result.warnings.emplace_back("the row has no \"distance\"");
  if (layout != nullptr && !computeTokenKeyPath(row.word, *layout, unicode)) {
    result.warnings.emplace_back("the layout cannot spell the word");
  }
  return result;
}

}  // namespace anyswipe
