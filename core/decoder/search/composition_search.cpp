#include "core/decoder/search/composition_search.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

namespace anyswipe {
namespace {

constexpr std::size_t kMaxChainsPerStep = 6;
constexpr std::size_t kMaxCompleteChainCount = 12;
/// The words that share a path, such as Leben and leben, and that are tried as one part.
constexpr std::size_t kMaxWordsPerSegment = 2;
/// In nats per unit of frequency. Lower than kNatsPerFrequencyUnit, like the look-ahead's weight.
constexpr float kChainFrequencyWeight = 0.06F;

/// A composed word has a low prior, so it wins only if its parts match the swipe closely.
SearchOptions narrowSearch(SearchOptions options) {
  constexpr int kMaxBeamWidth = 32;
  constexpr float kMaxPruneMargin = 9;
  options.beamWidth = std::min(options.beamWidth, kMaxBeamWidth);
  options.pruneMargin = std::min(options.pruneMargin, kMaxPruneMargin);
  return options;
}

/// Inserts `item` in `items`, which holds up to `maxCount` items by descending score.
template <class Item>
void insertIfAmongBest(std::vector<Item>& items, const Item& item, std::size_t maxCount) {
  if (items.size() == maxCount && item.score <= items.back().score) return;
  items.insert(std::ranges::upper_bound(items, item.score, std::greater(), &Item::score), item);
  if (items.size() > maxCount) items.pop_back();
}

}  // namespace

CompositionSearch::CompositionSearch(const SearchOptions& options)
    : search_(narrowSearch(options)), lengthBonus_(options.lengthBonus) {}

std::vector<ComposedHit> CompositionSearch::run(const Emissions& keyEmissions,
                                                const Vocabulary& vocabulary) {
  keyEmissions_ = &keyEmissions;
  vocabulary_ = &vocabulary;
  Lattice start(keyEmissions.stepCount() + 1);
  start.front().emplace_back();

  std::vector<ComposedHit> hits;
  const auto addLastPart = [&](const Lattice& lattice, const Vocabulary& part) {
    const Lattice complete = extendLattice(lattice, part, true);
    for (const Chain& chain : complete.back()) addComposedHits(chain, hits);
  };
  if (vocabulary.prefixes)
    addLastPart(extendLattice(start, *vocabulary.prefixes, false), vocabulary);
  const bool hasCompounds = vocabulary.lexicon->affixes().hasCompounds;
  if (!vocabulary.suffixes && !hasCompounds) return hits;

  Lattice stems = extendLattice(start, vocabulary, false);
  if (vocabulary.suffixes) addLastPart(stems, *vocabulary.suffixes);
  if (vocabulary.links) {
    const Lattice linkedStems = extendLattice(stems, *vocabulary.links, false);
    for (std::size_t step = 0; step < stems.size(); ++step) {
      for (const Chain& chain : linkedStems[step])
        insertIfAmongBest(stems[step], chain, kMaxChainsPerStep);
    }
  }
  if (hasCompounds) addLastPart(stems, vocabulary);
  return hits;
}

CompositionSearch::Lattice CompositionSearch::extendLattice(const Lattice& lattice,
                                                            const Vocabulary& part, bool endsWord) {
  // If a chain ends on the key that the part begins with, as in Schiff|fahrt, one emission serves
  // both. The part then starts at the chain's last step, and the shared key is counted once.
  const int stepCount = keyEmissions_->stepCount();
  std::vector<float> entryScores(stepCount, -std::numeric_limits<float>::infinity());
  for (int step = 0; step < stepCount; ++step) {
    for (const int overlap : {0, 1}) {
      if (lattice[step + overlap].empty()) continue;
      entryScores[step] =
          std::max(entryScores[step], lattice[step + overlap].front().score -
                                          lengthBonus_ * static_cast<float>(overlap));
    }
  }

  sumOverKeys(*keyEmissions_, part.keys, symbolEmissions_);
  const Trie& trie = part.lexicon->trie();
  Lattice extended(lattice.size());
  for (const SearchHit& hit :
       search_.findSegments(symbolEmissions_, trie, part.keys, entryScores, endsWord)) {
    const WordPart topWord{part.lexicon.get(), trie.words(hit.node).front()};
    if (&part == vocabulary_ && part.lexicon->spelling(topWord.word).size() < kMinStemBytes)
      continue;
    const float logProbability = hit.logProbability - entryScores[hit.startStep];
    const float frequency = getPartFrequency(*vocabulary_->lexicon, topWord);
    const auto firstKey = part.keys.getKeys(hit.firstSymbol).front().keyIndex;
    for (const int overlap : {0, 1}) {
      for (Chain chain : lattice[hit.startStep + overlap]) {
        bool sharesKey = false;
        if (chain.segmentCount > 0) {
          const auto [lastPart, lastNode] = chain.segments[chain.segmentCount - 1];
          const Symbol lastSymbol = lastPart->lexicon->trie().node(lastNode).symbol;
          sharesKey = lastPart->keys.getKeys(lastSymbol).front().keyIndex == firstKey;
        }
        if (sharesKey != (overlap == 1)) continue;
        chain.segments[chain.segmentCount++] = {&part, hit.node};
        chain.length += hit.length - overlap;
        chain.logProbability += logProbability;
        chain.score += logProbability + lengthBonus_ * static_cast<float>(hit.length - overlap) +
                       kChainFrequencyWeight * frequency;
        insertIfAmongBest(extended[hit.endStep], chain,
                          endsWord ? kMaxCompleteChainCount : kMaxChainsPerStep);
      }
    }
  }
  return extended;
}

void CompositionSearch::addComposedHits(const Chain& chain, std::vector<ComposedHit>& hits) {
  const Lexicon& lexicon = *vocabulary_->lexicon;
  std::vector<Symbol> path;
  std::vector<std::vector<WordPart>> partLists(1);
  for (const auto [part, node] : std::span(chain.segments).first(chain.segmentCount)) {
    const Trie& trie = part->lexicon->trie();
    trie.getPath(node, segmentPath_);
    for (const Symbol symbol : segmentPath_) {
      const std::optional<Symbol> mainSymbol =
          lexicon.findSymbol(part->lexicon->alphabet()[symbol].folded);
      if (!mainSymbol) return;
      path.push_back(*mainSymbol);
    }
    const std::span<const WordId> words = trie.words(node);
    for (const std::vector<WordPart>& parts : std::exchange(partLists, {})) {
      for (const WordId word : words.first(std::min(words.size(), kMaxWordsPerSegment)))
        partLists.emplace_back(parts).push_back({part->lexicon.get(), word});
    }
  }
  for (const std::vector<WordPart>& parts : partLists) {
    std::optional<ComposedWord> word = composeWord(lexicon, parts);
    if (!word) continue;
    const auto duplicate = std::ranges::find(
        hits, word->spelling, [](const ComposedHit& hit) -> auto& { return hit.word.spelling; });
    if (duplicate == hits.end()) {
      hits.push_back({std::move(*word), path, chain.logProbability, chain.length});
    } else {
      duplicate->word.frequency = std::max(duplicate->word.frequency, word->frequency);
      duplicate->word.profanity = std::max(duplicate->word.profanity, word->profanity);
      duplicate->logProbability = std::max(duplicate->logProbability, chain.logProbability);
    }
  }
}

}  // namespace anyswipe
