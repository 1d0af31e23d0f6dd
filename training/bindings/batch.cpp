#include "training/bindings/batch.h"

#include "core/simulation/augment.h"

namespace anyswipe {

Batch sampleBatch(const SwipeSource& source, const SwipeMix& mix, const BatchOptions& options,
                  Random& random) {
  const bool isPaperFeatureSet = options.features == FeatureSet::kPaper;
  Batch batch;
  batch.fingerPositions.resize(2 * static_cast<std::size_t>(options.stepCount));
  Features features;
  for (int firstStep = 0; firstStep < options.stepCount;) {
    LabeledSwipe swipe = source.sample(mix, random);
    const Layout& layout = *swipe.layout;
    TrainingExample example{std::move(swipe.stroke), {}, std::move(swipe.keyPath)};
    for (const Key& key : layout.keys())
      example.keyCenters.push_back(layout.toPitches(key.rect.center));
    if (options.augmentedFraction >= 1 || random.bernoulli(options.augmentedFraction)) {
      augmentExample(example, isPaperFeatureSet ? std::optional(layout.pitch()) : std::nullopt,
                     random);
    }
    extractFeatures(options.features, example.stroke, layout.pitch(), features);
    const auto& [channelCount, stepCount, values] = features.input;
    if (firstStep + stepCount > options.stepCount) break;

    const auto toBatchCoordinates = [&](Vec2 point) {
      return isPaperFeatureSet ? layout.fromPitches(point) : point;
    };
    batch.channelCount = channelCount;
    batch.features.resize(static_cast<std::size_t>(options.stepCount) * channelCount);
    for (int step = 0; step < stepCount; ++step) {
      const std::size_t row = firstStep + step;
      for (int c = 0; c < channelCount; ++c) {
        batch.features[row * channelCount + c] = values[c * stepCount + step];
      }
      batch.fingerPositions[2 * row] = toBatchCoordinates(features.stepSamples[step].position).x;
      batch.fingerPositions[2 * row + 1] =
          toBatchCoordinates(features.stepSamples[step].position).y;
    }
    for (const Vec2 key : example.keyCenters) {
      batch.keys.insert(batch.keys.end(), {toBatchCoordinates(key).x, toBatchCoordinates(key).y});
    }
    const std::int64_t previousTargetCount = std::ssize(batch.targets);
    for (const Waypoint& waypoint : example.keyPath) {
      batch.targets.insert(batch.targets.end(), isPaperFeatureSet && waypoint.isDoubled ? 2 : 1,
                           waypoint.keyIndex);
    }
    batch.sizes.insert(batch.sizes.end(), {firstStep, stepCount, std::ssize(example.keyCenters),
                                           std::ssize(batch.targets) - previousTargetCount});
    firstStep += stepCount + options.gapStepCount;
  }
  return batch;
}

}  // namespace anyswipe
