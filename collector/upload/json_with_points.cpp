#include "collector/upload/json_with_points.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/corpus/json_parse_error.h"

namespace anyswipe {
namespace {

constexpr double kMissingCoordinate = std::numeric_limits<double>::quiet_NaN();

class UploadSaxHandler final : public Json::json_sax_t {
 public:
  UploadSaxHandler(std::string_view text, std::string_view errorContext, std::size_t maxValueCount,
                   JsonWithPoints& result)
      : text_(text), errorContext_(errorContext), maxValueCount_(maxValueCount), result_(result) {}

  bool null() override { return handleValue(nullptr); }
  bool boolean(bool isTrue) override { return handleValue(isTrue); }
  bool number_integer(std::int64_t number) override { return handleNumber(number); }
  bool number_unsigned(std::uint64_t number) override { return handleNumber(number); }
  bool number_float(double number, const std::string& /*text*/) override {
    return handleNumber(number);
  }
  bool string(std::string& text) override { return handleValue(std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view parsedText = text_.substr(0, position - 1);
    throw Error(fmt::format("{} is not valid JSON at line {}, column {}: {}", errorContext_,
                            std::ranges::count(parsedText, '\n') + 1,
                            parsedText.size() - parsedText.rfind('\n'),
                            describeJsonParseError(text_, position, error)));
  }

  bool key(std::string& name) override {
    if (dataDepth_ == 0) currentKey_ = name;
    if (dataDepth_ == kPointDepth && !isSwipeInvalid_)
      coordinate_ = name == "x"   ? &Point::x
                    : name == "y" ? &Point::y
                    : name == "t" ? &Point::t
                                  : nullptr;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return openContainer(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) override { return openContainer(Json::value_t::array); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    if (dataDepth_ == 0) {
      openContainers_.pop_back();
    } else if (--dataDepth_ == 0) {
      allocateValue() = result_.pointLists.size();
      result_.pointLists.push_back(points_);
      points_.clear();
      isSwipeInvalid_ = false;
    }
    return true;
  }

 private:
  static constexpr int kPointListDepth = 1;
  static constexpr int kPointDepth = 2;

  [[nodiscard]] bool isAtDataMember() const {
    return currentKey_ == "data" && !openContainers_.empty() && openContainers_.back()->is_object();
  }

  Json& allocateValue() {
    if (++valueCount_ > maxValueCount_) {
      throw Error(fmt::format("{} has more values than the limit of {}, besides its points",
                              errorContext_, maxValueCount_));
    }
    if (openContainers_.empty()) return result_.root;
    return openContainers_.back()->is_array() ? openContainers_.back()->emplace_back()
                                              : (*openContainers_.back())[currentKey_];
  }

  /// One invalid point, or one past the limit, invalidates the swipe, so later points are
  /// discarded.
  void startPoint() {
    const auto isComplete = [](const Point& point) {
      return !std::isnan(point.x) && !std::isnan(point.y) && !std::isnan(point.t);
    };
    isSwipeInvalid_ = points_.size() > limits::kMaxSwipePointCount ||
                      (!points_.empty() && !isComplete(points_.back()));
    if (!isSwipeInvalid_)
      points_.push_back({kMissingCoordinate, kMissingCoordinate, kMissingCoordinate});
    coordinate_ = nullptr;
  }

  bool handleValue(Json item) {
    if (dataDepth_ == 0) allocateValue() = std::move(item);
    if (dataDepth_ == kPointListDepth) startPoint();
    return true;
  }

  bool handleNumber(auto number) {
    // A number in "data" would be mistaken for the index of a point list.
    if (dataDepth_ == 0 && isAtDataMember()) return handleValue(nullptr);
    if (dataDepth_ != kPointDepth) return handleValue(number);
    if (coordinate_ != nullptr) points_.back().*coordinate_ = static_cast<double>(number);
    return true;
  }

  bool openContainer(Json::value_t type) {
    const bool startsData = type == Json::value_t::array && isAtDataMember();
    if (dataDepth_ == kPointListDepth) startPoint();
    if (dataDepth_ > 0 || startsData) {
      ++dataDepth_;
    } else {
      openContainers_.push_back(&(allocateValue() = type));
    }
    if (std::ssize(openContainers_) + dataDepth_ > limits::kMaxNestingDepth) {
      throw Error(fmt::format("{} nests deeper than the limit of {}", errorContext_,
                              limits::kMaxNestingDepth));
    }
    return true;
  }

  std::string_view text_;
  std::string_view errorContext_;
  std::size_t maxValueCount_;
  std::size_t valueCount_ = 0;
  JsonWithPoints& result_;
  std::vector<Json*> openContainers_;
  std::string currentKey_;
  /// The nesting depth within a "data" array, or 0 outside one.
  int dataDepth_ = 0;
  PointList points_;
  bool isSwipeInvalid_ = false;
  double Point::* coordinate_ = nullptr;
};

}  // namespace

JsonWithPoints parseJsonWithPoints(std::string_view text, std::string_view errorContext,
                                   std::size_t maxValueCount) {
  JsonWithPoints result;
  UploadSaxHandler handler(text, errorContext, maxValueCount, result);
  Json::sax_parse(text, &handler);
  return result;
}

Json pointsToJson(std::span<const Point> points) {
  Json data = Json::array();
  for (const Point& point : points)
    data.push_back({{"t", point.t}, {"x", point.x}, {"y", point.y}});
  return data;
}

}  // namespace anyswipe
