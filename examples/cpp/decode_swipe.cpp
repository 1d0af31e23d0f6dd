// Prints the three likeliest words for one swipe on QWERTY, with their scores.
#include <exception>
#include <filesystem>
#include <iostream>
#include <vector>

#include "core/decoder/decoder.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"

int main() try {
  const std::filesystem::path assets = ASSETS_DIR;
  const auto encoder = anyswipe::loadEncoder(assets / "models/anyswipe.onnx");
  anyswipe::Decoder decoder(*anyswipe::loadLayout(assets / "layouts/qwerty.json"),
                            anyswipe::loadLexicon(assets / "lexicons/en.lexicon"),
                            anyswipe::nativeUnicode());
  decoder.setModel(encoder->model());
  decoder.setContextModel(anyswipe::loadContextModel(assets / "models/en.context"));

  // {x, y, t}: x and y run from 0 to 1 across the layout, and t is in milliseconds.
  const std::vector<anyswipe::Point> swipe = {
      {0.15, 0.17, 0},   {0.22, 0.16, 50},  {0.50, 0.15, 130}, {0.79, 0.16, 210}, {0.85, 0.17, 270},
      {0.77, 0.17, 330}, {0.42, 0.16, 430}, {0.35, 0.17, 490}, {0.45, 0.23, 550}, {0.82, 0.46, 660},
      {0.90, 0.50, 720}, {0.80, 0.51, 780}, {0.38, 0.50, 890}, {0.30, 0.50, 950}};

  const std::vector<float> output = encoder->run(decoder.prepare(swipe));
  const auto candidates = decoder.finish(output, {.context = "all over the", .count = 3});
  for (const anyswipe::Candidate& candidate : candidates) {
    std::cout << candidate.word << ' ' << candidate.parts.total() << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
