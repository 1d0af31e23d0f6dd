// The rule by which a decoded word matches the target word.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/decoder/candidate.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// Differences to ignore, in addition to case and apostrophes.
struct MatchOptions {
  bool ignoresAccents = false;
  /// If true, "ll" matches "l".
  bool ignoresDoubleLetters = false;
  /// Selects the case rules, as in foldLetter.
  std::string_view language = {};
};

/// Whether `token` consists only of punctuation and spaces.
bool isPunctuation(std::string_view token);

/// Returns `token` in lowercase, without surrounding punctuation: "(Don't," becomes "don't".
std::u32string normalizeToken(std::string_view token, const Unicode& unicode,
                              std::string_view language = {});

/// Two words match if their keys are equal.
std::u32string computeMatchKey(std::string_view word, MatchOptions options, const Unicode& unicode);

/// Returns the zero-based index of the first candidate whose match key is `key`.
std::optional<std::size_t> findMatch(std::span<const Candidate> candidates, std::u32string_view key,
                                     MatchOptions options, const Unicode& unicode);

}  // namespace anyswipe
