#pragma once

#include <vector>

namespace anyswipe {

/// The network's input tensor, "features", of shape [1, channelCount, stepCount]. `stepCount` can
/// vary between swipes. The network's only output tensor is named "output".
struct EncoderInput {
  int channelCount = 0;
  int stepCount = 0;
  std::vector<float> values;
};

}  // namespace anyswipe
