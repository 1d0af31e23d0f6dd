#pragma once

#include <cstdint>

#include "core/decoder/templates/channels.h"

namespace anyswipe {

/// Converts the channel distances and a word's frequency to scores in nats.
/// `./run bench templates` fits these to real swipes.
struct TemplateWeights {
  float location = 3.59F;
  float locationAtEnds = 2.91F;
  /// Scales the location channel if ChannelDistances::isInTunnel is true.
  float isInTunnel = 0.53F;
  float shape = 17.7F;
  float start = 4.27F;
  float end = 2.14F;
  float frequency = 0.0481F;
  float acronym = 1.58F;

  [[nodiscard]] float scoreGeometry(const ChannelDistances& distances) const {
    const float locationCost =
        location * distances.location + locationAtEnds * distances.locationAtEnds;
    return -((distances.isInTunnel ? isInTunnel : 1) * locationCost + shape * distances.shape +
             start * distances.start + end * distances.end);
  }

  [[nodiscard]] float scoreFrequency(std::uint8_t wordFrequency, bool isAcronym) const {
    return frequency * static_cast<float>(wordFrequency - 255) - (isAcronym ? acronym : 0);
  }
};

}  // namespace anyswipe
