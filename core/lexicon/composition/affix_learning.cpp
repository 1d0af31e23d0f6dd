#include "core/lexicon/composition/affix_learning.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/lexicon/composition/composed_word.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxAffixCount = 6000;
constexpr std::size_t kMaxLinkCount = 6;
constexpr std::size_t kMaxLinkBytes = 2;
/// An affix that occurs less often is usually an accidental split.
constexpr float kMinAffixOccurrenceCount = 2;
/// The fraction of running text that the rarer half of a large lexicon covers.
constexpr float kTypicalRareWordProbability = 0.01F;

using OccurrenceCounts = std::unordered_map<std::string, float>;

std::uint8_t findMedianFrequency(const Lexicon& lexicon) {
  std::array<std::size_t, 256> histogram{};
  for (WordId word = 0; word < lexicon.size(); ++word) ++histogram[lexicon.frequency(word)];
  std::uint8_t median = 0;
  for (std::size_t count = histogram[0]; 2 * count < lexicon.size();) count += histogram[++median];
  return median;
}

/// Returns the offsets in `text` that are between two code points.
std::vector<std::size_t> findSplitOffsets(std::string_view text) {
  std::vector<std::size_t> offsets;
  for (std::size_t offset = 1; offset < text.size(); ++offset) {
    if ((text[offset] & 0xC0) != 0x80) offsets.push_back(offset);
  }
  return offsets;
}

class AffixCounter {
 public:
  AffixCounter(const Lexicon& lexicon, std::string_view patterns) : lexicon_(lexicon) {
    for (const std::string_view pattern : splitTokens(patterns)) {
      if (pattern == "compounds") {
        hasCompounds_ = true;
      } else if (pattern == "prefixes") {
        hasPrefixes_ = true;
      } else if (pattern == "suffixes") {
        hasSuffixes_ = true;
      } else {
        throw Error(formatCompact(
            "composition lists \"{}\", but must list only compounds, prefixes or suffixes",
            pattern));
      }
    }
    for (WordId word = 0; word < lexicon.size(); ++word) {
      if (lexicon.spelling(word).size() < kMinStemBytes) continue;
      const std::uint8_t frequency = lexicon.frequency(word);
      stemFrequencies_[std::string(lexicon.spelling(word))] = frequency;
      // The second part of a compound loses its capital.
      if (!hasCompounds_ || lexicon.isAcronym(word)) continue;
      std::uint8_t& foldedFrequency = foldedFrequencies_[lexicon.foldedSpelling(word)];
      foldedFrequency = std::max(foldedFrequency, frequency);
    }
  }

  void countSplits(WordId word) {
    ++wordCount_;
    probabilitySum_ +=
        std::exp(kNatsPerFrequencyUnit *
                 (static_cast<float>(lexicon_.frequency(word)) - kCertainWordFrequency));
    const std::string spelling(lexicon_.spelling(word));
    // A word's parts are more frequent than the word.
    const auto isPart = [&](const FrequencyMap& frequencies, const std::string& text) {
      const auto found = frequencies.find(text);
      return found != frequencies.end() && found->second > lexicon_.frequency(word);
    };
    std::vector<std::size_t> stemEnds;
    for (const std::size_t offset : findSplitOffsets(spelling)) {
      const std::string head = spelling.substr(0, offset);
      const std::string tail = spelling.substr(offset);
      const bool isCompound = hasCompounds_ && offset >= kMinStemBytes &&
                              (isPart(foldedFrequencies_, tail) || isPart(stemFrequencies_, tail));
      if (isCompound || (hasPrefixes_ && isPart(stemFrequencies_, tail))) ++prefixCounts_[head];
      for (const std::size_t stemEnd : stemEnds) {
        if (isCompound && offset - stemEnd <= kMaxLinkBytes) ++linkCounts_[head.substr(stemEnd)];
      }
      if (!isPart(stemFrequencies_, head)) continue;
      stemEnds.push_back(offset);
      if (hasSuffixes_) ++suffixCounts_[tail];
    }
  }

  [[nodiscard]] Affixes toAffixes(const Unicode& unicode) const {
    return {.prefixes = toLexicon(prefixCounts_, kMaxAffixCount, unicode),
            .links = toLexicon(linkCounts_, kMaxLinkCount, unicode),
            .suffixes = toLexicon(suffixCounts_, kMaxAffixCount, unicode),
            .hasCompounds = hasCompounds_};
  }

 private:
  using FrequencyMap = std::unordered_map<std::string, std::uint8_t>;

  [[nodiscard]] std::shared_ptr<const Lexicon> toLexicon(const OccurrenceCounts& counts,
                                                         std::size_t maxCount,
                                                         const Unicode& unicode) const {
    // As in Good-Turing estimation, the more text the rare words cover, the more the lexicon lacks.
    const float unseenRatio = probabilitySum_ / kTypicalRareWordProbability;
    std::vector<WordEntry> entries;
    for (const auto& [affix, count] : counts) {
      if (count < kMinAffixOccurrenceCount) continue;
      const float frequency = kCertainAffixFrequency +
                              std::log(count / wordCount_ * unseenRatio) / kNatsPerFrequencyUnit;
      entries.push_back({affix, static_cast<std::uint8_t>(std::clamp(frequency, 1.0F, 255.0F))});
    }
    if (entries.empty()) return nullptr;
    std::ranges::sort(entries, [](const WordEntry& a, const WordEntry& b) {
      return a.frequency != b.frequency ? a.frequency > b.frequency : a.spelling < b.spelling;
    });
    entries.resize(std::min(entries.size(), maxCount));
    return std::make_shared<Lexicon>(std::move(entries), unicode,
                                     LexiconMetadata{lexicon_.metadata().language, {}});
  }

  const Lexicon& lexicon_;
  bool hasCompounds_ = false;
  bool hasPrefixes_ = false;
  bool hasSuffixes_ = false;
  FrequencyMap stemFrequencies_;
  FrequencyMap foldedFrequencies_;
  float wordCount_ = 0;
  float probabilitySum_ = 0;
  OccurrenceCounts prefixCounts_;
  OccurrenceCounts linkCounts_;
  OccurrenceCounts suffixCounts_;
};

}  // namespace

Affixes learnAffixes(const Lexicon& lexicon, std::string_view patterns, const Unicode& unicode) {
  AffixCounter counter(lexicon, patterns);
  const std::uint8_t medianFrequency = findMedianFrequency(lexicon);
  for (WordId word = 0; word < lexicon.size(); ++word) {
    if (lexicon.frequency(word) <= medianFrequency &&
        lexicon.profanity(word) == ProfanityLevel::kNone) {
      counter.countSplits(word);
    }
  }
  return counter.toAffixes(unicode);
}

}  // namespace anyswipe
