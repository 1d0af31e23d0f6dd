#include "core/corpus/text_entry/metrics.h"

#include <algorithm>
#include <utility>

#include "core/corpus/text_entry/presented_text.h"
#include "core/corpus/text_entry/text_difference.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr double kCharactersPerWord = 5;
constexpr double kMsPerMinute = 60'000;
/// Below the clock's resolution, and large enough to keep the speed finite.
constexpr double kMinDurationMs = 0.001;

std::u32string_view trimSpaces(std::u32string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(U' '), text.size()));
  return text.substr(0, text.find_last_not_of(U' ') + 1);
}

std::size_t countWords(std::u32string_view text) {
  std::size_t wordCount = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != U' ' && (i == 0 || text[i - 1] == U' ')) ++wordCount;
  }
  return wordCount;
}

/// Whether a tap that changed `erased` into `inserted` typed a letter over a selection. An
/// autocorrection also inserts a separator, and a composition extends the previous letter.
bool isTapOverSelection(std::u32string_view erased, std::u32string_view inserted,
                        const Unicode& unicode) {
  if (trimSpaces(erased).empty() || inserted.size() > 1) return false;
  if (inserted.empty()) return true;
  const bool isComposition =
      erased.size() == 1 &&
      getBaseLetters(inserted[0], unicode).starts_with(getBaseLetters(erased[0], unicode));
  return unicode.isLetter(inserted[0]) && !isComposition;
}

/// Returns the number of characters that the participant, and not the decoder, erased in an event
/// that changed the text from `before` to `after`.
std::size_t countFixedCharacters(InputEvent::Type type, std::u32string_view before,
                                 std::u32string_view after, const Unicode& unicode) {
  const auto [offset, erasedCount, insertedCount] = findReplacement(before, after);
  // The decoder revises a word only when a swipe adds another.
  if (type == InputEvent::kSwipe && countWords(after) > countWords(before)) return 0;
  if (type == InputEvent::kTap &&
      !isTapOverSelection(before.substr(offset, erasedCount), after.substr(offset, insertedCount),
                          unicode)) {
    return 0;
  }
  return erasedCount;
}

}  // namespace

EntryMetrics measureTrial(std::string_view presented, std::span<const InputEvent> events,
                          const Unicode& unicode, std::string_view language) {
  EntryMetrics metrics;
  if (events.empty()) return metrics;

  std::u32string text;
  std::size_t fixedCount = 0;
  double durationMs = 0;
  for (const InputEvent& event : events) {
    const std::u32string before =
        std::exchange(text, foldEnteredText(event.text, unicode, language));
    fixedCount += countFixedCharacters(event.type, before, text, unicode);
    if (trimSpaces(before) != trimSpaces(text)) durationMs = event.endMs - events.front().startMs;
  }

  const std::u32string_view transcribed = trimSpaces(text);
  if (transcribed.size() > 1 && durationMs >= kMinDurationMs) {
    metrics[kWordsPerMinute] = static_cast<double>(transcribed.size() - 1) / kCharactersPerWord /
                               (durationMs / kMsPerMinute);
  }

  // Soukoreff and MacKenzie (2003): C + INF is the length of the longer text.
  const std::u32string foldedPresented = foldEnteredText(presented, unicode, language);
  const std::u32string_view expected = trimSpaces(foldedPresented);
  const std::size_t notFixedCount = computePrefixDistances(transcribed, expected).back();
  const auto total =
      static_cast<double>(std::max(expected.size(), transcribed.size()) + fixedCount);
  if (total > 0) {
    metrics[kCorrectedErrorRate] = static_cast<double>(fixedCount) / total;
    metrics[kUncorrectedErrorRate] = static_cast<double>(notFixedCount) / total;
  }
  return metrics;
}

Json entryMetricsToJson(const EntryMetrics& metrics) {
  Json json;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    json[kEntryMetricNames[i]] = metrics[i] ? Json(*metrics[i]) : Json();
  }
  return json;
}

void MetricMeans::add(const EntryMetrics& metrics) {
  ++phraseCount_;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    if (!metrics[i]) continue;
    sums_[i] += *metrics[i];
    ++counts_[i];
  }
}

EntryMetrics MetricMeans::computeMeans() const {
  EntryMetrics means;
  for (std::size_t i = 0; i < means.size(); ++i) {
    if (counts_[i] > 0) means[i] = sums_[i] / static_cast<double>(counts_[i]);
  }
  return means;
}

Json MetricMeans::toJson() const {
  Json json = entryMetricsToJson(computeMeans());
  json["phrases"] = phraseCount_;
  return json;
}

}  // namespace anyswipe
