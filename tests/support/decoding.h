// Test helpers that simulate swipes and decode them with the bundled model.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/decoder/decoder.h"
#include "core/lexicon/lexicon.h"
#include "core/simulation/simulate.h"
#include "native/encoder.h"

namespace anyswipe::test {

/// Returns a layout of equal-sized keys, with one string of letters per row. A space leaves a gap.
Layout makeGridLayout(const std::vector<std::u32string>& rows);

/// Returns a simulated swipe through the keys of `letters`.
std::vector<Point> simulateWordSwipe(std::string_view letters, const Layout& layout,
                                     const SwipeStyle& style = {}, std::uint64_t seed = 1);

std::shared_ptr<const Lexicon> makeTestLexicon(std::vector<WordEntry> entries);
/// Returns a lexicon built by `./run build`.
std::shared_ptr<const Lexicon> getBuiltInLexicon(const std::string& language);
inline std::shared_ptr<const Lexicon> getEnglishLexicon() { return getBuiltInLexicon("en"); }
std::shared_ptr<const ContextModel> loadBuiltInContextModel(const std::string& language);
const Encoder& getBundledEncoder();

/// Wraps a Decoder and runs the bundled ONNX encoder between prepare() and finish().
class TestDecoder {
 public:
  TestDecoder(Layout layout, std::shared_ptr<const Lexicon> lexicon);

  std::vector<Candidate> decode(std::span<const Point> points, const Query& query = {});
  std::vector<std::string> decodeWords(std::span<const Point> points, const Query& query = {});
  std::string decodeTopWord(std::span<const Point> points, const Query& query = {});
  /// Simulates a swipe through `letters` in the default SwipeStyle, and returns the top word.
  std::string decodeTopWord(std::string_view letters, const Query& query = {});

  Decoder decoder;
};

}  // namespace anyswipe::test
