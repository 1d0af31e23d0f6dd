#include "core/lexicon/word_lists/line_reader.h"

namespace anyswipe {

std::vector<std::string_view> sampleLines(std::string_view text) {
  std::vector<std::string_view> lines;
  LineReader reader(text);
  std::size_t stride = 1;
  for (std::size_t index = 0; const auto line = reader.readLine();) {
    if (line->find_first_not_of("\t;|, ") == std::string_view::npos) continue;
    if (index++ % stride == 0) lines.push_back(*line);
    if (lines.size() < kMaxSampleSize) continue;
    for (std::size_t i = 0; i < kMaxSampleSize / 2; ++i) lines[i] = lines[2 * i];
    lines.resize(kMaxSampleSize / 2);
    stride *= 2;
  }
  return lines;
}

}  // namespace anyswipe
