#include "core/decoder/model/field.h"

#include <numbers>
#include <numeric>

#include "core/base/compact_format.h"
#include "core/base/error.h"

namespace anyswipe {
namespace {

constexpr int kEllipseChannelCount = 6;
/// The number of cosine frequencies per axis.
constexpr int kCosineOrderCount = 8;
/// Keeps every word's probability above zero, and avoids slow arithmetic on denormal numbers.
constexpr float kMinKeyProbability = 1e-12F;

/// Computes an unnormalized softmax in place.
void exponentiateLogits(std::span<float> logits) {
  const float maxLogit = std::ranges::max(logits);
  for (float& value : logits) value = std::exp(std::max(value - maxLogit, -40.0F));
}

}  // namespace

/// A strided view of one step's output channels, excluding the gate channel.
class FieldEvaluator::Channels {
 public:
  Channels(std::span<const float> output, int step, int stepCount)
      : first_(&output[stepCount + step]), stride_(stepCount) {}
  float operator[](std::size_t channel) const { return first_[channel * stride_]; }

 private:
  const float* first_;
  std::size_t stride_;
};

FieldEvaluator::FieldEvaluator(std::span<const KeyTarget> targets) {
  for (const auto& [center, tolerance] : targets) {
    left_.push_back(center.x - tolerance.x);
    right_.push_back(center.x + tolerance.x);
    top_.push_back(center.y - tolerance.y);
    bottom_.push_back(center.y + tolerance.y);
  }
}

FieldEvaluator::FieldEvaluator(Head head, const Layout& layout,
                               std::vector<std::size_t> keyChannels)
    : FieldEvaluator(computeKeyTargets(layout)) {
  head_ = head;
  keyChannels_ = std::move(keyChannels);
  if (head != Head::kCosine) return;
  for (int u = 0; u < kCosineOrderCount; ++u) {
    for (int v = 0; v < kCosineOrderCount; ++v) {
      for (const Key& key : layout.keys()) {
        const Vec2 phase = key.rect.center * std::numbers::pi_v<float>;
        cosineBasis_.push_back(std::cos(static_cast<float>(u) * phase.x) *
                               std::cos(static_cast<float>(v) * phase.y));
      }
    }
  }
}

void FieldEvaluator::computeEmissions(std::span<const float> output, const Features& features,
                                      Emissions& keyEmissions) const {
  const int keyCount = static_cast<int>(left_.size());
  const int channelCount = 1 + (head_ == Head::kRelative ? kEllipseChannelCount
                                : head_ == Head::kCosine ? kCosineOrderCount * kCosineOrderCount
                                                         : keyCount);
  const int stepCount = features.outputStepCount;
  if (output.size() != static_cast<std::size_t>(channelCount) * stepCount) {
    throw Error(formatCompact("the encoder output has {} values, expected {} steps x {} channels",
                              output.size(), stepCount, channelCount));
  }
  if (!std::ranges::all_of(output, [](float value) { return std::abs(value) < 1e6F; })) {
    throw Error("the encoder output contains a value that is not finite or has magnitude >= 1e6");
  }

  keyEmissions.resize(stepCount, keyCount);
  for (int step = 0; step < stepCount; ++step) {
    const Channels channels(output, step, stepCount);
    const std::span<float> keyScores = keyEmissions.row(step);
    if (head_ == Head::kRelative) {
      evaluateEllipse(channels, features.stepSamples[step].position, keyScores);
    } else if (head_ == Head::kCosine) {
      evaluateCosineSeries(channels, keyScores);
    } else {
      for (int key = 0; key < keyCount; ++key) keyScores[key] = channels[keyChannels_[key]];
      exponentiateLogits(keyScores);
    }
    const float gateOdds = std::exp(std::clamp(output[step], -25.0F, 25.0F));
    keyEmissions.blank(step) = 1 / (1 + gateOdds);
    const float scale = gateOdds / (1 + gateOdds) / std::reduce(keyScores.begin(), keyScores.end());
    for (float& value : keyScores) value = value * scale + kMinKeyProbability;
  }
}

/// The field is a mixture of a narrow peak, (1 + d²)^−8, and a heavy tail for large touch errors,
/// (1 + d²)^−2. These need only a few multiplications, whereas Gaussians would need exponentials.
void FieldEvaluator::evaluateEllipse(const Channels& channels, Vec2 fingerPosition,
                                     std::span<float> keyScores) const {
  const Vec2 ellipseCenter = fingerPosition + Vec2{channels[0], channels[1]};
  // An upper triangular matrix that maps the ellipse to a unit circle.
  const float xx = channels[2];
  const float xy = channels[3];
  const float yy = channels[4];
  const float tailWeight = std::exp(std::clamp(channels[5], -20.0F, 20.0F));
  for (std::size_t key = 0; key < keyScores.size(); ++key) {
    const float x = std::min(std::max(ellipseCenter.x, left_[key]), right_[key]) - ellipseCenter.x;
    const float y = std::min(std::max(ellipseCenter.y, top_[key]), bottom_[key]) - ellipseCenter.y;
    const float transformedX = xx * x + xy * y;
    const float falloff = 1 / (1 + std::min(transformedX * transformedX + yy * y * yy * y, 1e3F));
    const float falloffSquared = falloff * falloff;
    keyScores[key] =
        falloffSquared * (falloffSquared * falloffSquared * falloffSquared + tailWeight);
  }
}

void FieldEvaluator::evaluateCosineSeries(const Channels& channels,
                                          std::span<float> keyScores) const {
  std::ranges::fill(keyScores, 0.0F);
  for (int term = 0; term < kCosineOrderCount * kCosineOrderCount; ++term) {
    const float coefficient = channels[term];
    const float* basis = &cosineBasis_[term * keyScores.size()];
    for (std::size_t key = 0; key < keyScores.size(); ++key)
      keyScores[key] += coefficient * basis[key];
  }
  exponentiateLogits(keyScores);
}

}  // namespace anyswipe
