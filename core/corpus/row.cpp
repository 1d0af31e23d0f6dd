#include "core/corpus/row.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/corpus/field_rules.h"
#include "core/corpus/json_parse_error.h"

namespace anyswipe {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

/// A SAX handler that fills a Row. Building a JSON tree with every point takes twice as long.
class RowSaxHandler final : public Json::json_sax_t {
 public:
  RowSaxHandler(std::string_view line, Row& row) : line_(line), row_(row) {}

  bool null() override { return handleScalar(nullptr); }
  bool boolean(bool value) override { return handleScalar(value); }
  bool number_integer(std::int64_t value) override { return handleScalar(value); }
  bool number_unsigned(std::uint64_t value) override { return handleScalar(value); }
  bool number_float(double value, const std::string& /*text*/) override {
    return handleScalar(value);
  }
  bool string(std::string& value) override { return handleScalar(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return true; }

  bool key(std::string& name) override {
    if (depth_ == kRowDepth) fieldName_ = name;
    if (isInDataAt(kRowDepth) && !row_.strokeStarts.empty())
      recordError(R"("data" is given twice)");
    if (row_.hasTwoFingers && isInDataAt(kRowDepth + 1) && name != "L" && name != "R")
      recordInvalidDataError();
    if (depth_ == getPointDepth()) axis_ = name.size() == 1 ? name.front() : '\0';
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    if (isInDataAt(kRowDepth)) {
      row_.hasTwoFingers = true;
    } else if (isInDataAt(getPointDepth() - 1)) {
      point_ = {kMissing, kMissing, 0};
      hasTime_ = false;
    } else if (fieldName_ == "data" && depth_ < getPointDepth()) {
      recordInvalidDataError();
    }
    return enterContainer();
  }

  bool end_object() override {
    if (isInDataAt(getPointDepth())) addPoint();
    --depth_;
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (depth_ == kRootDepth) return recordNotObjectError();
    if (isInDataAt(getPointDepth() - 2)) row_.strokeStarts.push_back(row_.points.size());
    if (isInDataAt(getPointDepth() - 1)) recordInvalidDataError();
    return enterContainer();
  }

  bool end_array() override {
    --depth_;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    row_.error = formatCompact("the row is not valid JSON at byte {}", position);
    if (isInDataAt(getPointDepth()))
      row_.error += formatCompact(", in point {}", row_.points.size() + 1);
    row_.error += ": " + describeJsonParseError(line_, position, error);
    return false;
  }

 private:
  static constexpr int kRootDepth = 0;
  static constexpr int kRowDepth = 1;
  static constexpr std::size_t kMaxFieldCount = 64;

  /// In a two-finger row, "data" maps each finger to a list of strokes, which adds two levels.
  [[nodiscard]] int getPointDepth() const { return row_.hasTwoFingers ? 5 : 3; }
  [[nodiscard]] bool isInDataAt(int depth) const { return depth_ == depth && fieldName_ == "data"; }

  /// Records the first error. Parsing may continue, because "id" can be the last field.
  void recordError(std::string error) {
    if (row_.error.empty()) row_.error = std::move(error);
  }
  void recordInvalidDataError() {
    recordError(R"("data" must be a list of points, each with "t", "x" and "y")");
  }
  bool recordNotObjectError() {
    recordError("the row is not a JSON object: a corpus has one object on each line");
    return false;
  }

  void recordField(Row::Field::Type type, double number = 0) {
    if (row_.fields.size() < kMaxFieldCount &&
        std::ranges::contains(kFieldRules, fieldName_, &FieldRule::field)) {
      row_.fields.push_back({fieldName_, type, number});
    }
  }

  bool enterContainer() {
    if (depth_ == kRowDepth) recordField(Row::Field::Type::kOther);
    if (depth_ == kRowDepth && (fieldName_ == "layout" || fieldName_ == "language")) {
      recordError(formatCompact(R"("{}" must be a name, in quotes)", fieldName_));
    }
    if (++depth_ <= limits::kMaxNestingDepth) return true;
    recordError(
        formatCompact("the row nests deeper than the limit of {}", limits::kMaxNestingDepth));
    return false;
  }

  bool handleScalar(const Json& value) {
    if (depth_ == kRootDepth) return recordNotObjectError();
    if (isInDataAt(getPointDepth())) {
      setCoordinate(value);
    } else if (fieldName_ == "data" && depth_ < getPointDepth()) {
      const bool isUnusedFinger = row_.hasTwoFingers && depth_ == kRowDepth + 1 && value.is_null();
      if (!isUnusedFinger) recordInvalidDataError();
    } else if (depth_ == kRowDepth && !value.is_null()) {
      setField(value);
    }
    return true;
  }

  void setCoordinate(const Json& value) {
    if (axis_ != 'x' && axis_ != 'y' && axis_ != 't') return;
    const double number =
        value.is_number() ? value.get<double>() : parseQuotedNumber(value).value_or(kMissing);
    row_.hasNonstandardPoints |= !value.is_number();
    hasTime_ |= axis_ == 't';
    if (axis_ == 'x') point_.x = number;
    if (axis_ == 'y') point_.y = number;
    if (axis_ == 't') point_.t = number;
  }

  void addPoint() {
    if (!row_.error.empty()) return;
    if (row_.points.size() == limits::kMaxSwipePointCount) {
      recordError(formatCompact("the swipe has more points than the limit of {}",
                                limits::kMaxSwipePointCount));
    } else if (std::isnan(point_.x) || std::isnan(point_.y) || std::isnan(point_.t)) {
      recordError(formatCompact(R"(point {} needs a number for each of "t", "x" and "y")",
                                row_.points.size() + 1));
    } else if (!row_.points.empty() && hasTime_ != previousHasTime_) {
      recordError(
          formatCompact(R"(only one of points {} and {} has a "t": give it for all or for none)",
                        row_.points.size(), row_.points.size() + 1));
    } else {
      row_.points.push_back(point_);
      previousHasTime_ = hasTime_;
      row_.hasNonstandardPoints |= !hasTime_;
    }
  }

  void setField(const Json& value) {
    const auto getText = [&] {
      return value.is_string() ? value.get<std::string>() : value.dump();
    };
    using Type = Row::Field::Type;
    if (value.is_number()) {
      recordField(value.is_number_integer() ? Type::kInteger : Type::kNumber, value.get<double>());
    } else {
      recordField(value.is_string() ? Type::kString : Type::kBoolean);
    }
    if (fieldName_ == "id") row_.id = value.dump();
    if (fieldName_ == "session") row_.session = getText();
    if (fieldName_ == "word") row_.word = getText();
    if (fieldName_ == "sentence") row_.sentence = getText();
    if (fieldName_ == "language") row_.language = getText();
    if (fieldName_ == "layout") row_.layout = getText();
    if (fieldName_ == "word_idx") setWordIndex(getText());
  }

  /// Accepts 3, "3" and 3.0.
  void setWordIndex(std::string_view text) {
    std::size_t index = 0;
    const auto [end, errorCode] = std::from_chars(text.data(), text.data() + text.size(), index);
    const std::string_view rest = text.substr(end - text.data());
    if (errorCode == std::errc{} && (rest.empty() || rest == ".0")) {
      row_.wordIndex = index;
    }
  }

  std::string_view line_;
  Row& row_;
  int depth_ = kRootDepth;
  std::string fieldName_;
  char axis_ = '\0';
  Point point_;
  /// Whether the current point, and the previous one, have a "t".
  bool hasTime_ = false;
  bool previousHasTime_ = false;
};

}  // namespace

std::optional<std::string_view> Row::context() const {
  if (!wordIndex) return std::nullopt;
  constexpr std::string_view kSpaces = " \t\r\n";
  std::size_t start = sentence.find_first_not_of(kSpaces);
  for (std::size_t i = 0; i < *wordIndex && start != std::string::npos; ++i) {
    start = sentence.find_first_not_of(kSpaces, sentence.find_first_of(kSpaces, start));
  }
  return std::string_view(sentence).substr(0, start);
}

Row parseRow(std::string_view line) {
  Row row;
  RowSaxHandler handler(line, row);
  Json::sax_parse(line, &handler);
  if (row.error.empty() && row.points.empty()) row.error = R"(the row has no points in "data")";
  return row;
}

Row parseSingleFingerRow(std::string_view line) {
  Row row = parseRow(line);
  if (row.hasTwoFingers) {
    row.error = R"("data" holds two fingers' strokes, and only one is decoded)";
    row.points.clear();
  }
  return row;
}

}  // namespace anyswipe
