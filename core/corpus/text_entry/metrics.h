// The standard text entry metrics. docs/reference/studies.md gives their definitions.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "core/corpus/text_entry/input_event.h"
#include "core/text/unicode.h"

namespace anyswipe {

enum EntryMetric : std::uint8_t { kWordsPerMinute, kCorrectedErrorRate, kUncorrectedErrorRate };
/// In the order of EntryMetric.
inline constexpr std::array kEntryMetricNames{"words_per_minute", "corrected_error_rate",
                                              "uncorrected_error_rate"};

/// Indexed by EntryMetric. An undefined metric is nullopt.
using EntryMetrics = std::array<std::optional<double>, kEntryMetricNames.size()>;

/// Measures one phrase. The speed is undefined for a text of under two characters or a duration of
/// zero, and all metrics are undefined without events. `language` selects the case rules.
EntryMetrics measureTrial(std::string_view presented, std::span<const InputEvent> events,
                          const Unicode& unicode, std::string_view language);

/// Returns an object with a number or null for each of kEntryMetricNames.
Json entryMetricsToJson(const EntryMetrics& metrics);

/// The mean of each metric over the phrases for which it is defined.
class MetricMeans {
 public:
  void add(const EntryMetrics& metrics);

  [[nodiscard]] std::size_t phraseCount() const { return phraseCount_; }
  [[nodiscard]] EntryMetrics computeMeans() const;
  /// Returns the means, with the phrase count as "phrases".
  [[nodiscard]] Json toJson() const;

 private:
  std::size_t phraseCount_ = 0;
  std::array<double, kEntryMetricNames.size()> sums_{};
  std::array<std::size_t, kEntryMetricNames.size()> counts_{};
};

}  // namespace anyswipe
