#include "core/decoder/model/field.h"

#include <numeric>

#include "tests/support/decoding.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

/// Computes the emissions of one step, with the finger on the first of three keys in a row.
Emissions computeStepEmissions(Head head, const std::vector<float>& output,
                               std::vector<std::size_t> keyChannels = {}) {
  const Layout layout = test::makeGridLayout({U"abc"});
  Features features;
  features.stepSamples = {{layout.toPitches(layout.keys()[0].rect.center), 0}};
  features.outputStepCount = 1;
  Emissions keyEmissions;
  FieldEvaluator(head, layout, std::move(keyChannels))
      .computeEmissions(output, features, keyEmissions);
  EXPECT_NEAR(
      std::reduce(keyEmissions.row(0).begin(), keyEmissions.row(0).end(), keyEmissions.blank(0)), 1,
      1e-5);
  return keyEmissions;
}

TEST(Field, RelativeHeadIsOffsetFromFingerPosition) {
  EXPECT_NEAR(computeStepEmissions(Head::kRelative, {0, 0, 0, 2, 0, 2, -20}).row(0)[0], 0.5, 1e-3);
  EXPECT_NEAR(computeStepEmissions(Head::kRelative, {0, 2, 0, 2, 0, 2, -20}).row(0)[2], 0.5, 1e-3);
}

TEST(Field, FixedHeadMapsChannelsToReorderedKeys) {
  EXPECT_NEAR(computeStepEmissions(Head::kFixed, {20, 0, 0, 30}, {2, 0, 1}).row(0)[0], 1, 1e-3);
}

TEST(Field, RejectsNonFiniteOutput) {
  EXPECT_THAT([] { computeStepEmissions(Head::kRelative, {0, NAN, 0, 2, 0, 2, 0}); },
              test::throwsError("finite"));
}

}  // namespace
}  // namespace anyswipe
