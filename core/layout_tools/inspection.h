// The intermediate results of one decode, for visualization.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/decoder/decoder.h"

namespace anyswipe {

struct Inspection {
  struct Step {
    /// In normalized keyboard coordinates.
    Vec2 position;
    /// The encoder's probability that a letter is intended at this step.
    float gate = 0;
  };
  /// One key of a word. A doubled letter is a single entry.
  struct Letter {
    std::string letter;
    int step = 0;
    /// The fraction of the field's probability that falls on this key at `step`.
    float confidence = 0;
  };
  struct AlignedCandidate {
    Candidate candidate;
    std::vector<Letter> letters;
  };

  std::vector<Step> steps;
  /// `field` is a row-major grid of this size over the keyboard. A value, from 0 to 1, shows how
  /// strongly the encoder predicts a letter in that cell.
  int columnCount = 0;
  int rowCount = 0;
  std::vector<float> field;
  std::vector<AlignedCandidate> candidates;
};

/// `encoderOutput` is the network's output for prepare(points) on a new Decoder, and `candidates`
/// is the result of that decoder's finish(). Throws an Error unless `model` has the relative head.
Inspection inspectDecode(std::span<const Point> points, std::span<const float> encoderOutput,
                         std::span<const Candidate> candidates, const Layout& layout,
                         const Lexicon& lexicon, const Model& model, const Unicode& unicode);

}  // namespace anyswipe
