#include "core/decoder/ranking/multilayer_perceptron.h"

#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

TEST(MultilayerPerceptron, ComputesAbsoluteDifferenceWithReluLayer) {
  // |a − b| is relu(a − b) + relu(b − a).
  MultilayerPerceptron::Layer hidden{std::vector<float>(2 * 32), std::vector<float>(32)};
  hidden.weights[0] = hidden.weights[32 + 1] = 1;
  hidden.weights[1] = hidden.weights[32] = -1;
  const MultilayerPerceptron network(2, {hidden, {std::vector<float>(32, 1), {0.5F}}});
  EXPECT_EQ(network.evaluate(std::array{5.0F, 2.0F}), 3.5F);
  EXPECT_EQ(network.evaluate(std::array{0.0F, 4.0F}), 4.5F);
}

TEST(MultilayerPerceptron, RejectsMismatchedOrMissingLayers) {
  EXPECT_THAT([] { MultilayerPerceptron(3, {{{1, 1}, {0}}}); },
              test::throwsError("layer 0: expected 3 x 1 weights, got 2"));
  EXPECT_THAT([] { MultilayerPerceptron(3, {}); }, test::throwsError("no layers"));
}

}  // namespace
}  // namespace anyswipe
