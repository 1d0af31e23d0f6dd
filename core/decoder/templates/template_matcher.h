// The SHARK² template engine (Kristensson and Zhai, 2004). A word's template is the polyline
// through its key centers. It is compared with the swipe in keyboard coordinates (the location
// channel), and again after normalizing position and scale (the shape channel).
#pragma once

#include <cstddef>
#include <vector>

#include "core/decoder/gesture/swipe.h"
#include "core/decoder/templates/template_weights.h"
#include "core/lexicon/trie.h"

namespace anyswipe {

class KeyMap;
class Lexicon;

/// A word and the weighted parts of its score, in nats. Higher is better.
struct TemplateMatch {
  WordId word = 0;
  float geometry = 0;
  float frequency = 0;
};

/// Caches nothing about the layout or lexicon, so either can change between calls at no cost.
class TemplateMatcher {
 public:
  /// Returns at most `count` distinct words, best first.
  [[nodiscard]] std::vector<TemplateMatch> match(const Stroke& stroke, const Lexicon& lexicon,
                                                 const KeyMap& keys, std::size_t count) const;

 private:
  TemplateWeights weights_;
};

}  // namespace anyswipe
