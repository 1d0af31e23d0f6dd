// The public API of the C++ library. A Decoder converts a swipe on a keyboard layout into a ranked
// list of words from a lexicon.
//
// The decoder does no I/O and does not run the neural network. A decode has two steps, and the
// calling application runs the model's ONNX graph between them, asynchronously if necessary:
//
//   Decoder decoder(layout, lexicon, unicode);
//   decoder.setModel(std::make_shared<Model>(onnxBytes, unicode));
//
//   const EncoderInput& input = decoder.prepare(points);
//   const std::vector<float> output = runNetwork(input);  // Encoder::run() in native/encoder.h
//   const auto candidates = decoder.finish(output, {.context = "see you", .count = 3});
//   // candidates[0].word is the most probable word, and candidates[0].parts its score.
//
// Contract:
// - The x and y of a Point are fractions of the keyboard's width and height, from its top left
//   corner. Its t is in milliseconds.
// - Invalid input throws anyswipe::Error and leaves the decoder unchanged.
// - A decoder is not thread-safe. Decoders on different threads may share a Lexicon, a Model and a
//   ContextModel, which are immutable.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/decoder/candidate.h"
#include "core/decoder/gesture/encoder_input.h"
#include "core/decoder/gesture/swipe.h"
#include "core/decoder/query.h"
#include "core/layout/layout.h"
#include "core/lexicon/personal/learnt_word.h"
#include "core/text/unicode.h"

namespace anyswipe {

class ContextModel;
class Lexicon;
class Model;

class Decoder {
 public:
  /// `lexicon` must not be null, and `unicode` must outlive the decoder.
  Decoder(Layout layout, std::shared_ptr<const Lexicon> lexicon, const Unicode& unicode);
  Decoder(Decoder&&) noexcept;
  Decoder& operator=(Decoder&&) noexcept;
  ~Decoder();

  [[nodiscard]] const Layout& layout() const;
  /// Discards the prepared swipe. Throws an Error if the model supports only a different layout.
  void setLayout(Layout layout);
  /// Makes `lexicon` the only one.
  void setLexicon(std::shared_ptr<const Lexicon> lexicon);
  /// Searches all of `lexicons` at once. The first is the primary language. Another one is a second
  /// language if it has a context model or at least 5,000 words with frequencies, and does not have
  /// the primary one's language code. Otherwise it is a list of extra words.
  void setLexicons(std::vector<std::shared_ptr<const Lexicon>> lexicons);
  /// Replaces the words and phrases that are searched in addition to the lexicons.
  void setExtraWords(std::span<const std::string> words);
  /// Discards the prepared swipe. Throws an Error if `model` supports only a different layout.
  void setModel(std::shared_ptr<const Model> model);
  /// Sets the context model of the lexicon at `lexiconIndex`, also for later lexicons at that
  /// index. A null `context` leaves only the model that a lexicon's file may contain.
  void setContextModel(std::shared_ptr<const ContextModel> context, std::size_t lexiconIndex = 0);

  /// Step 1 of a neural decode: validates `points` and returns the network's input, which is valid
  /// until the next prepare(), setLayout() or setModel() call. Requires a model.
  const EncoderInput& prepare(std::span<const Point> points);
  /// Step 2: returns up to `query.count` words, best first. `encoderOutput` is the network's output
  /// for the most recently prepared swipe.
  std::vector<Candidate> finish(std::span<const float> encoderOutput, const Query& query = {});

  /// Decodes in one step with the SHARK² template engine, which needs no model. Returns up to
  /// `query.count` words, best first.
  std::vector<Candidate> matchTemplates(std::span<const Point> points, const Query& query = {});

  /// Decides whether a swipe changes the word before it: "than" followed by "you" becomes "thank".
  /// `previous` are the candidates for `previousQuery`, and `next` are those of the swipe after
  /// `previous[0]` and a space. Returns nullopt if `previous[0]` should stay.
  [[nodiscard]] std::optional<Revision> revise(std::span<const Candidate> previous,
                                               std::span<const Candidate> next,
                                               const Query& previousQuery) const;

  /// Returns up to `query.count` probable words to follow `query.context`, best first.
  [[nodiscard]] std::vector<Candidate> predict(const Query& query = {}) const;

  /// Returns completions and corrections for `typed`, a word that is being typed by tapping. `taps`
  /// is either empty or the touch position of each letter.
  Suggestions suggest(std::string_view typed, std::span<const Point> taps, const Query& query = {});

  /// Records that the user accepted `word` after the text `context`. If `points` is the word's
  /// swipe, also updates the touch offset that is subtracted from later swipes.
  void learn(std::string_view word, std::string_view context, std::span<const Point> points = {});
  /// Returns the user dictionary's words, most recently used first.
  [[nodiscard]] std::vector<LearntWord> learntWords() const;
  /// Removes `word`, and every word pair that contains it, from the user dictionary.
  void forget(std::string_view word);
  /// Returns the user dictionary and touch offset as versioned JSON, for the caller to store.
  [[nodiscard]] std::string saveProfile() const;
  /// Replaces the profile with `json`, a result of saveProfile().
  void loadProfile(std::string_view json);
  void clearProfile();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace anyswipe
