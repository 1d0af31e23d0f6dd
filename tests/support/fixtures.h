// Shared test helpers: paths of the source tree and the real data sets, and a matcher for errors.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/layout/layout.h"

/// Skips the current test if ANYSWIPE_DATA, the directory of real swipes and word lists, is unset.
#define SKIP_WITHOUT_DATA()                           \
  if (anyswipe::test::getTestDataDirectory().empty()) \
  GTEST_SKIP() << "needs real data: set ANYSWIPE_DATA to its directory"

namespace anyswipe::test {

/// Returns the repository's root directory.
std::filesystem::path getSourceDirectory();
/// Returns the value of ANYSWIPE_DATA, or an empty path if it is unset.
std::filesystem::path getTestDataDirectory();

Layout loadBuiltInLayout(std::string_view name);

/// Matches a function that throws an Error with `text` in its message.
inline auto throwsError(const std::string& text) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

}  // namespace anyswipe::test
