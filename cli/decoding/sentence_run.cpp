#include "cli/decoding/sentence_run.h"

#include <cstddef>
#include <string_view>

namespace anyswipe::cli {
namespace {

/// Far more than the decoder reads. It keeps the time for a long run linear.
constexpr std::size_t kMaxContextBytes = 1024;
constexpr std::string_view kSpaces = " \t\r\n";

void appendText(std::string& context, std::string_view text) {
  context += text;
  if (!context.empty() && !kSpaces.contains(context.back())) context += ' ';
}

}  // namespace

bool continuesRun(const Row& previous, const Row& row) {
  return previous.wordIndex && row.wordIndex > previous.wordIndex &&
         row.session == previous.session && row.sentence == previous.sentence;
}

std::string extendContext(const Row& previous, const TypedWord& previousWord, const Row& row) {
  std::string context;
  appendText(context, previousWord.context);
  if (!previousWord.candidates.empty()) appendText(context, previousWord.candidates.front().word);
  // This starts with the token of `previous`, which must not be read.
  const std::string_view tokens =
      row.context().value_or("").substr(previous.context().value_or("").size());
  const std::size_t gapStart = tokens.find_first_not_of(kSpaces, tokens.find_first_of(kSpaces));
  if (gapStart != std::string_view::npos) appendText(context, tokens.substr(gapStart));
  if (context.size() > kMaxContextBytes)
    context.erase(0, context.find(' ', context.size() - kMaxContextBytes));
  return context;
}

}  // namespace anyswipe::cli
