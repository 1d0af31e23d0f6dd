#include "cli/support/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <exception>
#include <iostream>
#include <utility>

#include "core/base/error.h"
#include "core/base/json.h"

namespace anyswipe::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view kClearLine = "\r\033[K";
constexpr std::chrono::milliseconds kRedrawInterval{200};

}  // namespace

void print(std::string_view text) {
  if (!(std::cout << text << std::flush)) throw Error("cannot write to standard output");
}

std::string toJsonString(std::string_view text) {
  // A message may contain a file name, which need not be UTF-8.
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

RowErrorLog::~RowErrorLog() {
  if (std::uncaught_exceptions() > 0) std::cerr << messages_;
}

void RowErrorLog::add(std::string_view file, std::size_t line, std::string_view error) {
  if (++errorCount_ <= kMaxPrintedCount)
    messages_ += fmt::format("anyswipe: {}, line {}: {}\n", file, line, error);
}

bool RowErrorLog::printSummary() const {
  std::cerr << messages_;
  if (errorCount_ > kMaxPrintedCount)
    std::cerr << fmt::format("anyswipe: and {} more invalid rows\n",
                             errorCount_ - kMaxPrintedCount);
  return errorCount_ > 0;
}

StatusLine::StatusLine(bool isEnabled) : isEnabled_(isEnabled && isatty(STDERR_FILENO) != 0) {}

StatusLine::~StatusLine() {
  if (isEnabled_) std::cerr << kClearLine;
}

void StatusLine::show(const std::function<std::string()>& getText) {
  if (!isEnabled_ || Clock::now() - lastRedrawTime_ < kRedrawInterval) return;
  lastRedrawTime_ = Clock::now();
  std::cerr << kClearLine << getText();
}

void RowProgress::countRow() {
  ++rowCount_;
  statusLine_.show([this] {
    const std::chrono::duration<double> elapsed = Clock::now() - startTime_;
    return fmt::format("{}: {} rows, {:.0f} per second", label_, rowCount_,
                       static_cast<double>(rowCount_) / elapsed.count());
  });
}

}  // namespace anyswipe::cli
