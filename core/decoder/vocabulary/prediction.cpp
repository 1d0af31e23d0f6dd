#include "core/decoder/vocabulary/prediction.h"

#include <algorithm>
#include <map>
#include <queue>
#include <utility>

#include "core/text/last_words.h"

namespace anyswipe {
namespace {

/// Words requested in addition to `count`, because some are offensive or not in the lexicon.
constexpr std::size_t kExtraPredictionCount = 8;
/// The log probability of a word that the user has typed after the same previous word, before the
/// personal bonus. With that bonus, one use ranks it with a strong prediction of a context model.
constexpr float kLearnedPairLogProbability = -3.5F;

/// Returns the `count` most frequent words of `trie`, by a best-first search.
std::vector<WordId> findMostFrequentWords(const Trie& trie, std::size_t count) {
  std::vector<WordId> words;
  std::priority_queue<std::pair<std::uint8_t, NodeId>> openNodes;
  for (openNodes.emplace(0, Trie::kRoot); !openNodes.empty() && words.size() < count;) {
    const NodeId node = openNodes.top().second;
    openNodes.pop();
    if (!trie.words(node).empty()) words.push_back(trie.words(node).front());
    for (NodeId child = trie.childrenBegin(node); child < trie.childrenEnd(node); ++child)
      openNodes.emplace(trie.node(child).maxFrequency, child);
  }
  return words;
}

}  // namespace

std::vector<Candidate> predictNextWords(std::span<const WordSource> sources,
                                        const UserDictionary& dictionary, const Query& query,
                                        const Unicode& unicode) {
  const std::size_t count = query.count + kExtraPredictionCount;
  std::vector<Candidate> candidates;
  // The extra and the learned words share the context model of a language.
  std::map<const ContextModel*, std::vector<ContextModel::Prediction>> predictionsByModel;
  for (const auto& [vocabulary, prior] : sources) {
    const Lexicon& lexicon = *vocabulary->lexicon;
    const auto addWord = [&](WordId word, float frequencyScore, float contextScore) {
      const std::string_view spelling = lexicon.spelling(word);
      if (lexicon.profanity(word) != ProfanityLevel::kNone && !dictionary.contains(spelling))
        return;
      ScoreParts parts = prior.scoreSpelling(spelling, {});
      parts.frequency = frequencyScore;
      parts.context += contextScore;
      candidates.push_back({std::string(spelling), parts});
    };
    if (prior.contextModel() != nullptr) {
      const auto [entry, isNew] = predictionsByModel.try_emplace(prior.contextModel());
      if (isNew) entry->second = prior.contextModel()->predictWords(prior.history(), count);
      for (const auto& [spelling, logProbability] : entry->second) {
        if (const std::optional<WordId> word = lexicon.findWord(spelling))
          addWord(*word, 0, logProbability);
      }
    }
    if (candidates.size() >= query.count || vocabulary != sources.front().vocabulary) continue;
    for (const WordId word : findMostFrequentWords(lexicon.trie(), 4 * count)) {
      const auto frequency = static_cast<float>(lexicon.frequency(word));
      addWord(word, kNatsPerFrequencyUnit * (frequency - kCertainWordFrequency), 0);
    }
  }
  if (!query.useContext) return candidates;
  for (const std::string_view word :
       dictionary.listWordsAfter(getLastWord(query.context, unicode))) {
    const float bonus = sources.front().prior.scoreSpelling(word, {}).personal;
    candidates.push_back(
        {std::string(word), {.context = kLearnedPairLogProbability, .personal = bonus}});
  }
  return candidates;
}

}  // namespace anyswipe
