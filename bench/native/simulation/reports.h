// The benchmark's reports. Each prints Markdown tables for docs/reference/layout-score.md.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace anyswipe::bench {

struct ReportOptions {
  std::filesystem::path dataDirectory;
  std::string split;
  std::string model;
  std::vector<std::string> layouts;
  /// The number of simulated swipes behind each figure.
  std::size_t swipeCount = 0;
};

/// Compares each simulator with real swipes of the same words on QWERTY.
void printRealismReport(const ReportOptions& options);
/// Prints each layout's error rate under each simulator.
void printLayoutReport(const ReportOptions& options);
/// Prints each layout's error rate while the conditions change from the score's to the paper's.
void printConditionReport(const ReportOptions& options);

}  // namespace anyswipe::bench
