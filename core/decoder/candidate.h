#pragma once

#include <string>
#include <vector>

namespace anyswipe {

/// The terms of a candidate's score, each already weighted. Higher is better.
struct ScoreParts {
  /// The encoder's log-probability of the word's key sequence. Always 0 for the template engine.
  float network = 0;
  /// How well the path fits the word's keys: the ranker's score, or the negated template distance.
  float geometry = 0;
  /// A bonus for word length and doubled letters, as each additional key lowers `network`.
  float length = 0;
  /// The word's log frequency in the lexicon, with a penalty for acronyms.
  float frequency = 0;
  /// The log probability ratio of the word given the neighboring words, from the context model.
  /// With several languages, it includes the log weight of the word's language.
  float context = 0;
  /// A bonus for words and word pairs in the user dictionary.
  float personal = 0;

  [[nodiscard]] float total() const {
    return network + geometry + length + frequency + context + personal;
  }
};

/// A decoded or suggested word. Candidates are ranked by `parts.total()`.
struct Candidate {
  std::string word;
  ScoreParts parts;
};

/// The result of Decoder::revise(): the candidates of two consecutive swipes, best first.
struct Revision {
  std::vector<Candidate> previous;
  std::vector<Candidate> next;
};

/// The result of Decoder::suggest() for a word that is being typed by tapping.
struct Suggestions {
  /// Completions and corrections.
  std::vector<Candidate> candidates;
  /// Whether the lexicon or the user dictionary contains the word as it was typed.
  bool isWord = false;
  /// The autocorrection, or empty if no candidate is probable enough to replace the typed word.
  std::string correction;
};

}  // namespace anyswipe
