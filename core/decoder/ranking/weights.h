#pragma once

namespace anyswipe {

/// The weights of a word's score, where L is SearchHit::length and f is the word's frequency:
///
///   network · ln P / L^lengthPower + geometry · ranker + length · L + doubled · (doubled letters)
///     + frequency · max(f, frequencyFloor) + frequencyInText · f + acronym · (all capitals)
///     + context · (log probability ratio, clamped to ±contextCap) + user dictionary bonus
struct ScoreWeights {
  float network = 1;
  float lengthPower = 0;
  float geometry = 0;
  float length = 0;
  float doubled = 0;
  float frequency = 0;
  /// Lower frequencies are raised to this value, because the corpus counts of rare words are noisy.
  float frequencyFloor = 0;
  /// An additional frequency weight that applies if Query::useContext is set, because common words
  /// are more probable in running text than in isolation.
  float frequencyInText = 0;
  float acronym = 0;
  float context = 0;
  /// Limits the context score, so that an unambiguous swipe outweighs it.
  float contextCap = 0;
};

}  // namespace anyswipe
