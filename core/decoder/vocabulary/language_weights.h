// Estimates which of several languages is being written.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/lexicon/lexicon.h"

namespace anyswipe {

/// Returns the log probability that the next word is in each of `languages`, minus that of the most
/// probable one. The first language is the primary one, which is favored if the text is ambiguous.
///
/// This is the forward algorithm of a hidden Markov model over the last words of `textBeforeCaret`.
/// Its state is the language, and its emission probabilities are the lexicons' frequencies.
std::vector<float> computeLanguageLogWeights(std::span<const Lexicon* const> languages,
                                             std::string_view textBeforeCaret,
                                             const Unicode& unicode);

}  // namespace anyswipe
