#include "tests/support/decoding.h"

#include <map>

#include "core/text/letters.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe::test {

Layout makeGridLayout(const std::vector<std::u32string>& rows) {
  const auto columnCount = std::ranges::max(rows, {}, &std::u32string::size).size();
  const Vec2 keySize{1 / static_cast<float>(columnCount), 1 / static_cast<float>(rows.size())};
  std::vector<Key> keys;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      if (rows[row][column] == U' ') continue;
      const Vec2 center{(column + 0.5F) * keySize.x, (row + 0.5F) * keySize.y};
      keys.push_back({{rows[row][column]}, {center, keySize * 0.5F}});
    }
  }
  return Layout(std::move(keys));
}

std::vector<Point> simulateWordSwipe(std::string_view letters, const Layout& layout,
                                     const SwipeStyle& style, std::uint64_t seed) {
  Random random(seed);
  const KeyPath route = computeWordKeyPath(letters, layout, nativeUnicode()).value();
  return toPoints(simulateSwipe(route, style, random), layout);
}

std::shared_ptr<const Lexicon> makeTestLexicon(std::vector<WordEntry> entries) {
  return std::make_shared<Lexicon>(std::move(entries), nativeUnicode());
}

std::shared_ptr<const Lexicon> getBuiltInLexicon(const std::string& language) {
  static std::map<std::string, std::shared_ptr<const Lexicon>> lexicons;
  std::shared_ptr<const Lexicon>& lexicon = lexicons[language];
  if (!lexicon)
    lexicon = loadLexicon(getSourceDirectory() / "build/assets/lexicons" / (language + ".lexicon"));
  return lexicon;
}

std::shared_ptr<const ContextModel> loadBuiltInContextModel(const std::string& language) {
  return loadContextModel(getSourceDirectory() / "build/assets/models" / (language + ".context"));
}

const Encoder& getBundledEncoder() {
  static const auto encoder = loadEncoder(getSourceDirectory() / "models/anyswipe.onnx");
  return *encoder;
}

TestDecoder::TestDecoder(Layout layout, std::shared_ptr<const Lexicon> lexicon)
    : decoder(std::move(layout), std::move(lexicon), nativeUnicode()) {
  decoder.setModel(getBundledEncoder().model());
}

std::vector<Candidate> TestDecoder::decode(std::span<const Point> points, const Query& query) {
  return decoder.finish(getBundledEncoder().run(decoder.prepare(points)), query);
}

std::vector<std::string> TestDecoder::decodeWords(std::span<const Point> points,
                                                  const Query& query) {
  std::vector<std::string> words;
  for (const Candidate& candidate : decode(points, query)) words.push_back(candidate.word);
  return words;
}

std::string TestDecoder::decodeTopWord(std::span<const Point> points, const Query& query) {
  return decodeWords(points, query).at(0);
}

std::string TestDecoder::decodeTopWord(std::string_view letters, const Query& query) {
  return decodeTopWord(simulateWordSwipe(letters, decoder.layout()), query);
}

}  // namespace anyswipe::test
