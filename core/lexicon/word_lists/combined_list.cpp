#include "core/lexicon/word_lists/combined_list.h"

#include <charconv>
#include <string>

#include "core/base/error.h"
#include "core/text/plain_text.h"
#include "core/text/text_fields.h"

namespace anyswipe {
namespace {

/// Returns the value of `name` in a line of name=value pairs, or an empty string if it is absent.
std::string_view getAttribute(std::string_view line, std::string_view name) {
  while (!line.empty()) {
    std::string_view pair = consumeField(line, ',');
    if (consumeField(pair, '=') == name) return trimWhitespace(pair);
  }
  return {};
}

std::uint8_t parseFrequency(std::string_view line) {
  const std::string_view text = getAttribute(line, "f");
  std::uint8_t frequency = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), frequency);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw Error("the frequency attribute f must be an integer from 0 to 255");
  }
  return frequency;
}

/// The format defines f=0 as a valid word that is never suggested, which is how slurs are treated.
ProfanityLevel parseProfanityLevel(std::string_view line, std::uint8_t frequency) {
  if (getAttribute(line, "slur") == "true") return ProfanityLevel::kSlur;
  if (getAttribute(line, "possibly_offensive") == "true") return ProfanityLevel::kSwearWord;
  return frequency == 0 ? ProfanityLevel::kSlur : ProfanityLevel::kNone;
}

}  // namespace

bool CombinedListParser::matchesFirstLine(std::string_view line) {
  return !getAttribute(line, "dictionary").empty() || !getAttribute(line, "word").empty();
}

void CombinedListParser::read(std::string_view line) {
  line = trimWhitespace(line);
  if (line.starts_with("shortcut=") || line.starts_with("bigram=")) return;
  if (const std::string_view word = getAttribute(line, "word"); !word.empty()) {
    if (getAttribute(line, "not_a_word") == "true") return;
    checkSpelling(word);
    const std::uint8_t frequency = parseFrequency(line);
    list_.entries.push_back({std::string(word), frequency, parseProfanityLevel(line, frequency)});
  } else if (!getAttribute(line, "dictionary").empty()) {
    list_.metadata.language = stripRegionSubtag(getAttribute(line, "locale"));
    list_.metadata.notice = getAttribute(line, "notice");
    list_.metadata.composition = getAttribute(line, "composition");
  } else if (!line.starts_with("ngram=") && !line.starts_with("prev_word[")) {
    throw Error("expected a line such as \"word=hello,f=120\"");
  }
}

}  // namespace anyswipe
