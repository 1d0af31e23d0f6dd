// Decodes real and simulated swipes in the same way as the layout score.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bench/native/simulation/simulators.h"
#include "core/decoder/decoder.h"
#include "core/simulation/word_sampler.h"
#include "native/encoder.h"

namespace anyswipe::bench {

/// The model name that selects the SHARK² template engine.
inline constexpr std::string_view kTemplateEngine = "templates";

/// One decoded swipe.
struct Trial {
  WordId word = 0;
  /// The participant of a real swipe. Empty for a simulated one.
  std::string session;
  KeyPath keyPath;
  Stroke stroke;
  /// The match keys of the intended and the decoded word.
  std::u32string expected;
  std::u32string predicted;

  [[nodiscard]] bool isError() const { return expected != predicted; }
};

/// Returns the words of `trials`, all repeated equally often, so that there are at least
/// `minCount`.
std::vector<WordId> repeatWords(std::span<const Trial> trials, std::size_t minCount);

class TrialRunner {
 public:
  /// `model` is a built-in model's name, a model file, or kTemplateEngine.
  TrialRunner(const Layout& layout, std::shared_ptr<const WordSampler> wordSampler,
              std::string_view model);

  /// Decodes the swipes of a corpus file. Skips the words that the layout score never samples:
  /// those of one letter, and those outside the lexicon.
  std::vector<Trial> runRecorded(const std::filesystem::path& corpusFile);
  /// Decodes one simulated swipe of each of `words`, which the layout must be able to spell.
  std::vector<Trial> runSimulated(const Simulator& simulator, std::span<const WordId> words);

 private:
  Trial decode(WordId word, KeyPath keyPath, std::span<const Point> points);

  std::shared_ptr<const WordSampler> wordSampler_;
  /// Null for the template engine.
  std::shared_ptr<const Encoder> encoder_;
  Decoder decoder_;
};

}  // namespace anyswipe::bench
