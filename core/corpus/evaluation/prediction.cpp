#include "core/corpus/evaluation/prediction.h"

#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/corpus/evaluation/accuracy.h"
#include "core/corpus/json_parse_error.h"

namespace anyswipe {
namespace {

/// A SAX handler that fills a Prediction, and throws an Error at the first invalid value.
class PredictionSaxHandler final : public Json::json_sax_t {
 public:
  PredictionSaxHandler(std::string_view line, Prediction& prediction)
      : line_(line), prediction_(prediction) {}

  [[nodiscard]] bool hasWords() const { return hasWords_; }

  bool null() override { return handleScalar(nullptr); }
  bool boolean(bool value) override { return handleScalar(value); }
  bool number_integer(std::int64_t value) override { return handleScalar(value); }
  bool number_unsigned(std::uint64_t value) override { return handleScalar(value); }
  bool number_float(double value, const std::string& /*text*/) override {
    return handleScalar(value);
  }
  bool binary(Json::binary_t& /*value*/) override { return true; }

  bool string(std::string& value) override {
    if (depth_ != kListDepth || fieldName_ != "words") return handleScalar(std::move(value));
    if (prediction_.candidates.size() < Accuracy::kCandidateCount)
      prediction_.candidates.push_back({std::move(value), {}});
    return true;
  }

  bool key(std::string& name) override {
    if (depth_ == kFieldDepth) fieldName_ = name;
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    if (depth_ != kRootDepth) checkValueIsAllowed();
    return enterContainer();
  }

  bool start_array(std::size_t /*size*/) override {
    if (depth_ != kFieldDepth || fieldName_ != "words") {
      checkValueIsAllowed();
    } else if (std::exchange(hasWords_, true)) {
      throw Error(R"("words" is given twice)");
    }
    return enterContainer();
  }

  bool end_object() override { return leaveContainer(); }
  bool end_array() override { return leaveContainer(); }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    throw Error(formatCompact("the line is not valid JSON at byte {}: {}", position,
                              describeJsonParseError(line_, position, error)));
  }

 private:
  static constexpr int kRootDepth = 0;
  static constexpr int kFieldDepth = 1;
  static constexpr int kListDepth = 2;

  /// For any value other than the root object, the "words" list and its strings.
  void checkValueIsAllowed() const {
    if (depth_ == kRootDepth)
      throw Error("the line is not a JSON object: write one object on each line");
    if (fieldName_ == "words") throw Error(R"("words" must be a list of strings, best first)");
  }

  bool handleScalar(const Json& value) {
    checkValueIsAllowed();
    if (depth_ == kFieldDepth && fieldName_ == "id") prediction_.id = value.dump();
    return true;
  }

  bool enterContainer() {
    if (++depth_ <= limits::kMaxNestingDepth) return true;
    throw Error(
        formatCompact("the line nests deeper than the limit of {}", limits::kMaxNestingDepth));
  }

  bool leaveContainer() {
    --depth_;
    return true;
  }

  std::string_view line_;
  Prediction& prediction_;
  int depth_ = kRootDepth;
  std::string fieldName_;
  bool hasWords_ = false;
};

}  // namespace

Prediction parsePrediction(std::string_view line) {
  if (line.size() > limits::kMaxRowBytes) {
    throw Error(formatCompact("the line is longer than the limit of {} MB",
                              limits::kMaxRowBytes / 1'000'000));
  }
  Prediction prediction;
  PredictionSaxHandler handler(line, prediction);
  Json::sax_parse(line, &handler);
  if (!handler.hasWords())
    throw Error(R"(the line has no "words": expected {"id": 7, "words": ["we", "were"]})");
  return prediction;
}

std::string_view computeIdKey(std::string_view id) {
  if (id.starts_with('"')) return id.substr(1, id.size() - 2);
  return id.ends_with(".0") ? id.substr(0, id.size() - 2) : id;
}

}  // namespace anyswipe
