#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace anyswipe::cli {

/// Writes `text` to standard output and flushes it. Throws an Error if the write fails.
void print(std::string_view text);

/// Returns `text` as a JSON string literal, with invalid UTF-8 replaced.
std::string toJsonString(std::string_view text);

/// Collects the errors of invalid rows, which are printed to standard error after the results.
class RowErrorLog {
 public:
  RowErrorLog() = default;
  RowErrorLog(const RowErrorLog&) = delete;
  RowErrorLog& operator=(const RowErrorLog&) = delete;
  /// Prints the collected errors if an exception ends the run.
  ~RowErrorLog();

  void add(std::string_view file, std::size_t line, std::string_view error);
  /// Prints the first kMaxPrintedCount errors and the count of the rest. Returns whether there are
  /// any.
  [[nodiscard]] bool printSummary() const;

 private:
  static constexpr std::size_t kMaxPrintedCount = 5;

  std::size_t errorCount_ = 0;
  std::string messages_;
};

/// A progress line on standard error, shown only on a terminal and cleared on destruction.
class StatusLine {
 public:
  explicit StatusLine(bool isEnabled = true);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  /// Redraws are throttled, and `getText` is called only for an actual redraw.
  void show(const std::function<std::string()>& getText);

 private:
  bool isEnabled_;
  std::chrono::steady_clock::time_point lastRedrawTime_ = std::chrono::steady_clock::now();
};

/// Shows the number of processed rows and their rate on a StatusLine.
class RowProgress {
 public:
  RowProgress(std::string label, bool isEnabled)
      : label_(std::move(label)), statusLine_(isEnabled) {}

  void countRow();

 private:
  std::string label_;
  StatusLine statusLine_;
  std::size_t rowCount_ = 0;
  std::chrono::steady_clock::time_point startTime_ = std::chrono::steady_clock::now();
};

}  // namespace anyswipe::cli
