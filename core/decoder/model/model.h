#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/decoder/gesture/features.h"
#include "core/decoder/model/field.h"
#include "core/decoder/ranking/multilayer_perceptron.h"
#include "core/decoder/ranking/weights.h"
#include "core/decoder/search/beam_search.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// The encoder's input features, and the parameters for decoding its output into words.
struct ModelSettings {
  FeatureSet featureSet = FeatureSet::kMotion;
  Head head = Head::kRelative;
  SearchOptions search;
  ScoreWeights weights;
  std::optional<MultilayerPerceptron> ranker;
  /// At most `maxShortlistSize` search results are rescored, and only those within
  /// `shortlistMargin` nats of the best, unless the query's `count` requires more.
  std::size_t maxShortlistSize = 0;
  float shortlistMargin = 0;
  /// The context model scores only the search results within this many nats of the best.
  float contextMargin = 1000;
};

/// The Anyswipe metadata of an ONNX file. The calling application runs the graph from the same
/// bytes.
class Model {
 public:
  static constexpr int kFormatVersion = 2;

  /// Throws an Error if `onnxBytes` is truncated, is not an Anyswipe model, or has a newer format
  /// version.
  Model(std::string_view onnxBytes, const Unicode& unicode);

  [[nodiscard]] const ModelSettings& settings() const { return settings_; }

  /// Throws an Error if the model has a fixed head that was trained for a different layout.
  [[nodiscard]] FieldEvaluator createFieldEvaluator(const Layout& layout) const;

  /// Golden swipes are test inputs whose outputs were recorded at export. After loading, the caller
  /// runs the network on each getGoldenInput() and passes the output to checkGolden().
  [[nodiscard]] std::size_t goldenCount() const { return goldens_.size(); }
  [[nodiscard]] EncoderInput getGoldenInput(std::size_t index) const;
  /// Returns the maximum error relative to the recorded output. Throws an Error if it exceeds the
  /// tolerance for rounding.
  float checkGolden(std::size_t index, std::span<const float> encoderOutput) const;

 private:
  struct Golden {
    Features features;
    std::vector<float> output;
    /// The maximum key probability at each step, as computed by the training code.
    std::vector<float> peaks;
  };

  ModelSettings settings_;
  /// The layout of the golden swipes. For Head::kFixed, it is also the only supported layout.
  std::optional<Layout> layout_;
  std::vector<Golden> goldens_;
};

}  // namespace anyswipe
