#include "core/decoder/gesture/features.h"

#include <array>

#include "core/decoder/gesture/pauses.h"
#include "core/decoder/gesture/resample.h"
#include "core/decoder/gesture/smoothing.h"
#include "core/decoder/gesture/timestamps.h"

namespace anyswipe {
namespace {

constexpr int kMotionChannelCount = 16;
constexpr int kRepairedMotionChannelCount = 20;
constexpr int kMinStepCount = 8;
constexpr int kMaxStepCount = 96;
constexpr float kStepsPerPitch = 1 / 0.6F;
constexpr float kStepsPerMs = 1 / 85.0F;

constexpr int kPaperChannelCount = 8;
constexpr int kPaperStepCount = 64;
constexpr float kPaperFrameMs = 1000 / 60.0F;

void resizeFeatures(Features& out, int channelCount, int stepCount) {
  out.input.channelCount = channelCount;
  out.input.stepCount = stepCount;
  out.input.values.resize(static_cast<std::size_t>(channelCount) * stepCount);
  out.stepSamples.resize(stepCount);
}

void setStepChannels(EncoderInput& input, int step, std::span<const float> channels,
                     std::size_t firstChannel = 0) {
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    input.values[(firstChannel + channel) * input.stepCount + step] = channels[channel];
  }
}

/// For the feature sets that do not repair timestamps. If `stroke` is impossibly fast, adds the
/// time that it would take at a constant, typical speed.
Stroke addMissingTime(Stroke stroke) {
  constexpr float kTypicalMsPerPitch = 60;
  if (stroke.back().timeMs >= kMinMsPerPitch * measureStroke(stroke, kByLength)) return stroke;
  float pathLength = 0;
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    pathLength += distance(stroke[i].position, stroke[i - 1].position);
    stroke[i].timeMs += kTypicalMsPerPitch * pathLength;
  }
  return stroke;
}

/// Sets the first kMotionChannelCount of `channelCount` channels.
void extractMotionFeatures(const Stroke& recorded, int channelCount, Features& out) {
  const Stroke stroke = removePauses(recorded);
  const float pathLength = measureStroke(stroke, kByLength);
  const float durationMs = stroke.back().timeMs;

  // Steps are allocated by time as well as by length, so that dwells get steps. The time term is
  // capped, so that a slow swipe does not get many more steps than a fast one.
  const float lengthSteps = pathLength * kStepsPerPitch;
  const float timeSteps = std::min(durationMs * kStepsPerMs, 0.6F * lengthSteps + 3);
  const float unroundedStepCount =
      std::min(lengthSteps + timeSteps, static_cast<float>(kMaxStepCount));
  const int stepCount =
      std::max(4 * static_cast<int>(std::ceil(unroundedStepCount / 4)), kMinStepCount);
  resizeFeatures(out, channelCount, stepCount);
  out.outputStepCount = stepCount;

  std::array<Sample, 2 * static_cast<std::size_t>(kMaxStepCount)> halfSteps;
  const int lastIndex = 2 * stepCount - 2;
  resampleStroke(stroke, {kStepsPerPitch, timeSteps / (durationMs + 1)},
                 std::span(halfSteps).first(lastIndex + 1));

  const float meanLogSpeed = computeLogSpeed(pathLength, durationMs);
  for (int step = 0; step < stepCount; ++step) {
    const auto getSample = [&](int offset) {
      return halfSteps[std::clamp(2 * step + offset, 0, lastIndex)];
    };
    const Vec2 current = getSample(0).position;
    const auto getIncomingDirection = [&](int halfStepCount) {
      return toUnitVector(current - getSample(-halfStepCount).position, 0.05F);
    };
    const auto getOutgoingDirection = [&](int halfStepCount) {
      return toUnitVector(getSample(halfStepCount).position - current, 0.05F);
    };
    const Vec2 incoming = current - getSample(-1).position;
    const Vec2 outgoing = getSample(1).position - current;
    const Vec2 heading = toUnitVector(incoming + outgoing, 0.05F);
    const float stepLength = length(incoming) + length(outgoing);
    const float elapsedMs = getSample(1).timeMs - getSample(-1).timeMs;

    out.stepSamples[step] = getSample(0);
    const std::array<float, kMotionChannelCount> channels{
        5 * incoming.x,
        5 * incoming.y,
        5 * outgoing.x,
        5 * outgoing.y,
        heading.x,
        heading.y,
        4 * stepLength - 1.6F,
        std::log((elapsedMs + 5) / 40),
        computeLogSpeed(stepLength, elapsedMs) - meanLogSpeed,
        2 * meanLogSpeed,
        2 * cross(getIncomingDirection(1), getOutgoingDirection(1)),
        1 - dot(getIncomingDirection(1), getOutgoingDirection(1)),
        2 * cross(getIncomingDirection(4), getOutgoingDirection(4)),
        1 - dot(getIncomingDirection(4), getOutgoingDirection(4)),
        3 / static_cast<float>(1 + step),
        3 / static_cast<float>(stepCount - step)};
    setStepChannels(out.input, step, channels);
  }
}

void extractRepairedMotionFeatures(Stroke stroke, Features& out) {
  const float batchedFraction = repairTimestamps(stroke);
  const float noiseStdDev = removeSensorNoise(stroke);
  extractMotionFeatures(stroke, kRepairedMotionChannelCount, out);
  Vec2 centroid;
  for (const Sample& sample : out.stepSamples)
    centroid += sample.position * (1 / static_cast<float>(out.outputStepCount));
  for (int step = 0; step < out.outputStepCount; ++step) {
    const Vec2 offset = toUnitVector(out.stepSamples[step].position - centroid, 4) * 2;
    setStepChannels(out.input, step,
                    std::array{batchedFraction, 8 * noiseStdDev, offset.x, offset.y},
                    kMotionChannelCount);
  }
}

void extractPaperFeatures(const Stroke& stroke, Vec2 pitch, Features& out) {
  constexpr float kMaxFrameCount = 3600;
  resizeFeatures(out, kPaperChannelCount, kPaperStepCount);
  out.outputStepCount = kPaperStepCount / 2;
  Stroke frames(
      2 + static_cast<std::size_t>(std::min(stroke.back().timeMs / kPaperFrameMs, kMaxFrameCount)));
  resampleStroke(stroke, kByTime, frames);
  resampleStroke(frames, kByTime, out.stepSamples);

  const auto getPosition = [&](int step) {
    const Vec2 inPitches = out.stepSamples[std::clamp(step, 0, kPaperStepCount - 1)].position;
    return Vec2{inPitches.x * pitch.x, inPitches.y * pitch.y};
  };
  Vec2 previousVelocity;
  for (int step = 0; step < kPaperStepCount; ++step) {
    // Savitzky-Golay derivatives of a parabola through seven points, scaled to about unit size.
    Vec2 velocity;
    Vec2 acceleration;
    for (int tap = -3; tap <= 3; ++tap) {
      const Vec2 offset = getPosition(step + tap) - getPosition(step);
      velocity += offset * (20 * static_cast<float>(tap) / 28);
      acceleration += offset * (60 * static_cast<float>(tap * tap - 4) / 42);
    }
    const bool isMoving = std::min(length(velocity), length(previousVelocity)) > 1e-3F;
    const float turnAngle =
        isMoving ? std::atan2(cross(previousVelocity, velocity), dot(previousVelocity, velocity))
                 : 0;
    previousVelocity = velocity;
    const Vec2 centered = (getPosition(step) - Vec2{0.5F, 0.5F}) * 4;
    setStepChannels(
        out.input, step,
        std::array{centered.x, centered.y, velocity.x, velocity.y, acceleration.x, acceleration.y,
                   length(velocity), std::clamp(turnAngle, -2.0F, 2.0F)});
  }
}

}  // namespace

float computeLogSpeed(float pathLength, float elapsedMs) {
  return std::log((pathLength + 0.05F) / (elapsedMs + 2) * 60);
}

void extractFeatures(FeatureSet featureSet, const Stroke& stroke, Vec2 pitch, Features& out) {
  if (featureSet == FeatureSet::kRepairedMotion) {
    extractRepairedMotionFeatures(stroke, out);
  } else if (featureSet == FeatureSet::kMotion) {
    extractMotionFeatures(addMissingTime(stroke), kMotionChannelCount, out);
  } else {
    extractPaperFeatures(addMissingTime(stroke), pitch, out);
  }
}

}  // namespace anyswipe
