#pragma once

#include <optional>
#include <vector>

#include "core/decoder/gesture/swipe.h"
#include "core/layout/key_path.h"
#include "core/simulation/random.h"

namespace anyswipe {

/// A swipe with its layout's key centers and its target key path, all in key pitches.
struct TrainingExample {
  Stroke stroke;
  std::vector<Vec2> keyCenters;
  KeyPath keyPath;
};

/// Applies the paper's seven augmentations equally to the stroke and the keys: a scale of each
/// axis, shears, flips, a rotation, a translation and time reversal.
///
/// For an encoder that reads absolute positions, pass `pitch`, the key pitch in normalized keyboard
/// coordinates, and all points stay within the keyboard. Without `pitch`, the transforms are
/// applied in key pitches and are unbounded.
void augmentExample(TrainingExample& example, std::optional<Vec2> pitch, Random& random);

/// Makes `stroke` resemble an experienced user's: faster, with rounded corners and without dwells.
/// `fluency` ranges from 0 (almost no change) to 1. Values above 1 also increase the error.
void smoothAndSpeedUp(Stroke& stroke, float fluency, Random& random);

/// Retimes `stroke` to one random constant speed, so that timing reveals nothing about its letters.
void retimeToConstantSpeed(Stroke& stroke, Random& random);

/// Inserts a pause of 1 to 2.5 seconds at a random sample, as when a user looks for the next key.
void insertPause(Stroke& stroke, Random& random);

}  // namespace anyswipe
