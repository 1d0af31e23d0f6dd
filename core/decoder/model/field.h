#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/decoder/gesture/features.h"
#include "core/decoder/search/emissions.h"

namespace anyswipe {

/// Defines how an encoder's output, [1, channels, steps], encodes the field: a spatial distribution
/// of the intended key at each step. Channel 0 is always the gate's logit: P(blank) = 1 − gate, and
/// P(key) = gate · (the field at that key, normalized over all keys).
enum class Head : std::uint8_t {
  /// Anyswipe's head: a heavy-tailed elliptical distribution, offset from the finger position.
  kRelative,
  /// The paper's head: an 8 by 8 cosine series over the keyboard, with half as many steps as the
  /// input.
  kCosine,
  /// A head trained for one layout: one logit per key.
  kFixed,
};

/// Evaluates an encoder's field at the keys of a layout. This is the only point at which the
/// encoder's output is combined with the layout.
class FieldEvaluator {
 public:
  /// Head::kFixed requires `keyChannels`: for each key, the channel index of its logit, not
  /// counting the gate channel.
  FieldEvaluator(Head head, const Layout& layout, std::vector<std::size_t> keyChannels = {});
  /// Evaluates a Head::kRelative field at arbitrary `targets`.
  explicit FieldEvaluator(std::span<const KeyTarget> targets);

  /// Fills `keyEmissions` from `output`. Throws an Error if `output` has the wrong size or a
  /// non-finite value.
  void computeEmissions(std::span<const float> output, const Features& features,
                        Emissions& keyEmissions) const;

 private:
  class Channels;
  void evaluateEllipse(const Channels& channels, Vec2 fingerPosition,
                       std::span<float> keyScores) const;
  void evaluateCosineSeries(const Channels& channels, std::span<float> keyScores) const;

  Head head_ = Head::kRelative;
  std::vector<std::size_t> keyChannels_;
  // The bounds of each key's target, as a structure of arrays so that the loops vectorize.
  std::vector<float> left_, right_, top_, bottom_;
  /// The cosine basis at each key's center, as a row-major [coefficient][key] matrix.
  std::vector<float> cosineBasis_;
};

}  // namespace anyswipe
