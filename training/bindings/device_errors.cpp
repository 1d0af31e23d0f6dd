#include "training/bindings/device_errors.h"

#include <array>

#include "core/decoder/gesture/resample.h"

namespace anyswipe {
namespace {

float sampleLogUniform(float low, float high, Random& random) {
  return low * std::pow(high / low, random.uniform());
}

void changeSamplingRate(Stroke& stroke, Random& random) {
  const float sampleCount = stroke.back().timeMs / sampleLogUniform(4, 50, random);
  Stroke resampled(2 + static_cast<std::size_t>(std::min(sampleCount, 1000.0F)));
  resampleStroke(stroke, kByTime, resampled);
  stroke = std::move(resampled);
}

void dropSamples(Stroke& stroke, Random& random) {
  const float probability = random.uniform(0.05F, 0.6F);
  const Sample last = stroke.back();
  const auto dropped = std::ranges::remove_if(
      stroke.begin() + 1, stroke.end(), [&](Sample) { return random.bernoulli(probability); });
  stroke.erase(dropped.begin(), dropped.end());
  if (stroke.back().timeMs < last.timeMs) stroke.push_back(last);
}

/// During the pause the screen reports nothing, the same position, or a tremor.
void insertRandomPause(Stroke& stroke, Random& random) {
  const std::size_t index = random.uniformIndex(stroke.size());
  const float durationMs = sampleLogUniform(200, 1200, random);
  const float tremor = random.bernoulli(0.3F) ? 0 : sampleLogUniform(0.003F, 0.05F, random);
  const float intervalMs = random.bernoulli(0.3F) ? 2 * durationMs : random.uniform(8, 40);
  Stroke pause(static_cast<std::size_t>(durationMs / intervalMs), stroke[index]);
  for (std::size_t i = 0; i < pause.size(); ++i) {
    pause[i].position += random.normal2d() * tremor;
    pause[i].timeMs += static_cast<float>(i + 1) * intervalMs;
  }
  for (Sample& sample : std::span(stroke).subspan(index + 1)) sample.timeMs += durationMs;
  stroke.insert(stroke.begin() + static_cast<std::ptrdiff_t>(index) + 1, pause.begin(),
                pause.end());
}

/// The noise may be anisotropic, correlated in time, or heavy-tailed.
void addPositionNoise(Stroke& stroke, Random& random) {
  const float stdDev = random.bernoulli(0.5F) ? random.uniform(0.05F, 0.26F)
                                              : sampleLogUniform(0.015F, 0.2F, random);
  const float aspect = random.bernoulli(0.6F) ? 1 : sampleLogUniform(0.5F, 1.4F, random);
  const float correlation = random.bernoulli(0.75F) ? 0 : random.uniform(0, 0.8F);
  const float tailWidth = random.bernoulli(0.85F) ? 0 : 0.5F;
  Vec2 noise = random.normal2d();
  for (Sample& sample : stroke) {
    noise = noise * correlation + random.normal2d() * std::sqrt(1 - correlation * correlation);
    sample.position += Vec2{noise.x, noise.y * aspect} *
                       (tailWidth > 0 ? stdDev * random.logNormal(tailWidth) : stdDev);
  }
}

void quantizePositions(Stroke& stroke, Random& random) {
  const float resolution = sampleLogUniform(0.03F, 0.35F, random);
  const Vec2 phase{random.uniform(), random.uniform()};
  for (Sample& sample : stroke) {
    const Vec2 cell = sample.position * (1 / resolution) + phase;
    sample.position = (Vec2{std::round(cell.x), std::round(cell.y)} - phase) * resolution;
  }
}

void addOutlier(Stroke& stroke, Random& random) {
  stroke[random.uniformIndex(stroke.size())].position += random.normal2d() * 0.7F;
}

/// The events of a busy period arrive together at its end, or are lost.
void addStall(Stroke& stroke, Random& random) {
  const float startMs = random.uniform(0, stroke.back().timeMs);
  const bool losesEvents = random.bernoulli(0.15F);
  const float endMs = startMs + sampleLogUniform(60, losesEvents ? 200 : 600, random);
  const auto isDelayed = [&](const Sample& sample) {
    return sample.timeMs > startMs && sample.timeMs < endMs;
  };
  if (losesEvents) {
    const Sample last = stroke.back();
    std::erase_if(stroke, isDelayed);
    if (isDelayed(last)) stroke.push_back(last);
    return;
  }
  const float spacingMs = random.bernoulli(0.7F) ? 0 : random.uniform(0, 2);
  float deliveryMs = endMs;
  for (Sample& sample : stroke) {
    if (sample.timeMs <= startMs || sample.timeMs > deliveryMs) continue;
    sample.timeMs = deliveryMs;
    deliveryMs += spacingMs;
  }
}

void addClockNoise(Stroke& stroke, Random& random) {
  const float stdDevMs = sampleLogUniform(1, 12, random);
  for (Sample& sample : stroke) sample.timeMs += random.normal() * stdDevMs;
}

void roundClock(Stroke& stroke, Random& random) {
  const float resolutionMs = random.bernoulli(0.5F) ? 100 : sampleLogUniform(8, 200, random);
  const float phase = random.uniform();
  for (Sample& sample : stroke)
    sample.timeMs = std::floor(sample.timeMs / resolutionMs + phase) * resolutionMs;
}

void scaleClock(Stroke& stroke, Random& random) {
  const float scale = random.bernoulli(0.5F) ? 0 : sampleLogUniform(0.4F, 2.5F, random);
  for (Sample& sample : stroke) sample.timeMs *= scale;
}

struct DeviceError {
  void (*apply)(Stroke&, Random&);
  float probability;
};

/// In the order in which they arise, from the finger to the event handler.
constexpr std::array<DeviceError, 12> kDeviceErrors{{{changeSamplingRate, 0.2F},
                                                     {insertRandomPause, 0.25F},
                                                     {insertRandomPause, 0.04F},
                                                     {dropSamples, 0.08F},
                                                     {addPositionNoise, 0.4F},
                                                     {quantizePositions, 0.06F},
                                                     {addOutlier, 0.04F},
                                                     {addStall, 0.15F},
                                                     {addStall, 0.04F},
                                                     {addClockNoise, 0.08F},
                                                     {roundClock, 0.15F},
                                                     {scaleClock, 0.1F}}};

}  // namespace

void addDeviceErrors(Stroke& stroke, Random& random) {
  for (const auto [apply, probability] : kDeviceErrors) {
    if (random.bernoulli(probability)) apply(stroke, random);
  }
  // Restores the invariants of a Stroke.
  const float startMs = stroke.front().timeMs;
  float timeMs = 0;
  for (Sample& sample : stroke) sample.timeMs = timeMs = std::max(timeMs, sample.timeMs - startMs);
}

}  // namespace anyswipe
