// A fuzz target for each of the project's parsers. libFuzzer calls them, and the unit tests replay
// the seeds and regression inputs in inputs/NAME/.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string_view>

namespace anyswipe::fuzz {

struct Parser {
  std::string_view name;
  /// Parses `input`, then uses the result as the product would.
  void (*read)(std::string_view input);
};

std::span<const Parser> getParsers();

/// Returns whether `parser` accepts `input`. The only valid rejection is an Error with a UTF-8
/// message. Any other exception is a bug, and propagates.
bool tryParse(const Parser& parser, std::string_view input);

/// Asserts an invariant of parsed data. It throws std::logic_error, which is reported as a bug.
inline void require(bool condition, const char* message) {
  if (!condition) throw std::logic_error(message);
}

/// Asserts that serialized data parses without an Error, and that `isRoundTripEqual` returns true.
void requireRoundTrip(const std::function<bool()>& isRoundTripEqual);

// layouts.cpp
void fuzzLayout(std::string_view format, std::string_view input);
// decoder_files.cpp
void fuzzWordList(std::string_view input);
void fuzzLexiconFile(std::string_view input);
void fuzzRunningText(std::string_view input);
void fuzzContextFile(std::string_view input, std::uint32_t version);
void fuzzModelFile(std::string_view input);
void fuzzProfile(std::string_view input);
void fuzzCorpusRow(std::string_view input);
// evaluation.cpp
void fuzzPrediction(std::string_view input);
// collection.cpp
void fuzzPrompts(std::string_view input);
void fuzzStudyFile(std::string_view input);
void fuzzUpload(std::string_view input);
// server.cpp
void fuzzRequestOrSavedFile(std::string_view input);

}  // namespace anyswipe::fuzz
