#include "core/decoder/model/model.h"

#include <initializer_list>
#include <utility>

#include "core/base/compact_format.h"
#include "core/base/error.h"
#include "core/base/json.h"
#include "core/decoder/model/onnx_metadata.h"
#include "core/decoder/ranking/ranker_features.h"
#include "core/layout/layout_json.h"

namespace anyswipe {
namespace {

/// Relative for values above 1, otherwise absolute. It allows for the summation order of different
/// runtimes; a corrupt weight causes a much larger error.
constexpr float kGoldenTolerance = 5e-3F;

template <typename Value>
Value readEnumField(const Json& object, const char* field,
                    std::initializer_list<std::pair<std::string_view, Value>> choices) {
  const auto actualName = object.at(field).get<std::string>();
  for (const auto& [name, value] : choices) {
    if (name == actualName) return value;
  }
  throw Error(formatCompact("the model's \"{}\" has the unknown value \"{}\"", field, actualName));
}

float readFloatInRange(const Json& object, const char* field, double minValue, double maxValue) {
  const double value = getNumberField(object, field, "the model");
  if (value < minValue || value > maxValue) {
    throw Error(formatCompact("the model's \"{}\" must be from {} to {}, got {}", field, minValue,
                              maxValue, value));
  }
  return static_cast<float>(value);
}

SearchOptions readSearchOptions(const Json& json) {
  return {
      .rules = readEnumField<SearchRules>(
          json, "rules", {{"visits", SearchRules::kSumAlignments}, {"paper", SearchRules::kPaper}}),
      .beamWidth = static_cast<int>(readFloatInRange(json, "beam", 1, 10'000)),
      .pruneMargin = readFloatInRange(json, "margin", 1, 60),
      .lookAheadWeight = readFloatInRange(json, "look_ahead", 0, 0.1),
      .lengthBonus = readFloatInRange(json, "length_bonus", 0, 10)};
}

ScoreWeights readWeights(const Json& json) {
  const auto readWeight = [&](const char* field) {
    return readFloatInRange(json, field, -100, 100);
  };
  return {.network = readWeight("network"),
          .lengthPower = readFloatInRange(json, "length_power", 0, 1),
          .geometry = readWeight("geometry"),
          .length = readWeight("length"),
          .doubled = readWeight("doubled"),
          .frequency = readWeight("frequency"),
          .frequencyFloor = readFloatInRange(json, "frequency_floor", 0, 255),
          .frequencyInText = readWeight("frequency_in_text"),
          .acronym = readWeight("acronym"),
          .context = readWeight("context"),
          .contextCap = readFloatInRange(json, "context_cap", 0, 100)};
}

ModelSettings readSettings(const Json& json) {
  ModelSettings settings;
  settings.featureSet = readEnumField<FeatureSet>(json, "features",
                                                  {{"motion", FeatureSet::kMotion},
                                                   {"repaired_motion", FeatureSet::kRepairedMotion},
                                                   {"paper", FeatureSet::kPaper}});
  settings.head = readEnumField<Head>(
      json, "head",
      {{"relative", Head::kRelative}, {"cosine", Head::kCosine}, {"fixed", Head::kFixed}});
  settings.search = readSearchOptions(json.at("search"));
  settings.maxShortlistSize =
      static_cast<std::size_t>(readFloatInRange(json.at("search"), "shortlist", 1, 10'000));
  settings.shortlistMargin = readFloatInRange(json.at("search"), "shortlist_margin", 0, 1000);
  if (json.at("search").contains("context_margin"))
    settings.contextMargin = readFloatInRange(json.at("search"), "context_margin", 0, 1000);
  settings.weights = readWeights(json.at("weights"));
  if (json.contains("ranker")) {
    std::vector<MultilayerPerceptron::Layer> layers;
    for (const Json& layer : json["ranker"]) {
      layers.push_back({layer.at("weights").get<std::vector<float>>(),
                        layer.at("biases").get<std::vector<float>>()});
    }
    settings.ranker.emplace(std::tuple_size_v<RankerFeatures>, std::move(layers));
  }
  // The relative head and the ranker need the finger position at each output step, but the paper's
  // encoder has half as many output steps as input steps.
  if (settings.featureSet == FeatureSet::kPaper &&
      (settings.head == Head::kRelative || settings.ranker)) {
    throw Error("a model with the \"relative\" head or a ranker requires the \"motion\" features");
  }
  return settings;
}

float computeRelativeError(float actual, float expected) {
  const float relativeError = std::abs(actual - expected) / std::max(std::abs(expected), 1.0F);
  return std::isnan(relativeError) ? 1 : relativeError;
}

}  // namespace

Model::Model(std::string_view onnxBytes, const Unicode& unicode) {
  const auto metadata = findOnnxMetadata(onnxBytes, "anyswipe");
  if (!metadata)
    throw Error(
        "the model file has no \"anyswipe\" metadata: the file is truncated, or was not exported "
        "by Anyswipe");
  const Json json = parseJson(*metadata, "the model's metadata");
  // Version 2 only adds a feature set and an optional field, so one parser reads both versions.
  if (const double version = getNumberField(json, "version", "the model file");
      version != 1 && version != kFormatVersion) {
    throw Error(
        formatCompact("the model file has format version {}, and this Anyswipe reads only 1 to {}",
                      version, kFormatVersion));
  }
  try {
    settings_ = readSettings(json);
    const Layout& layout = layout_.emplace(layoutFromJson(json.at("layout"), unicode));
    for (const Json& goldenJson : json.at("goldens")) {
      std::vector<Point> points;
      for (const Json& point : goldenJson.at("points")) {
        points.push_back({point.at(0), point.at(1), point.at(2)});
      }
      Golden& golden = goldens_.emplace_back();
      extractFeatures(settings_.featureSet, toStroke(points, layout), layout.pitch(),
                      golden.features);
      goldenJson.at("output").get_to(golden.output);
      goldenJson.at("peaks").get_to(golden.peaks);
    }
  } catch (const Json::exception& error) {
    throw Error(formatCompact("the model's metadata is invalid: {}", error.what()));
  }
}

FieldEvaluator Model::createFieldEvaluator(const Layout& layout) const {
  if (settings_.head != Head::kFixed) return {settings_.head, layout};
  // Match keys by letters and position, as `layout` may list the same keys in a different order.
  const std::span<const Key> modelKeys = layout_->keys();
  std::vector<std::size_t> channels;
  for (const Key& key : layout.keys()) {
    const auto match = std::ranges::find_if(modelKeys, [&](const Key& modelKey) {
      return modelKey.letters == key.letters &&
             distance(modelKey.rect.center, key.rect.center) < 0.005F;
    });
    if (match == modelKeys.end() || modelKeys.size() != layout.keys().size()) {
      throw Error(
          formatCompact("the model was fitted to the layout \"{}\" and supports no other layout",
                        layout_->info().name));
    }
    channels.push_back(match - modelKeys.begin());
  }
  return {Head::kFixed, layout, std::move(channels)};
}

EncoderInput Model::getGoldenInput(std::size_t index) const {
  return goldens_.at(index).features.input;
}

float Model::checkGolden(std::size_t index, std::span<const float> encoderOutput) const {
  const Golden& golden = goldens_.at(index);
  Emissions keyEmissions;
  createFieldEvaluator(*layout_).computeEmissions(encoderOutput, golden.features, keyEmissions);
  float maxError = 1;
  if (encoderOutput.size() == golden.output.size() &&
      std::ssize(golden.peaks) == keyEmissions.stepCount()) {
    maxError = 0;
    for (std::size_t i = 0; i < encoderOutput.size(); ++i) {
      maxError = std::max(maxError, computeRelativeError(encoderOutput[i], golden.output[i]));
    }
    for (int step = 0; step < keyEmissions.stepCount(); ++step) {
      maxError = std::max(maxError, computeRelativeError(std::ranges::max(keyEmissions.row(step)),
                                                         golden.peaks[step]));
    }
  }
  if (maxError > kGoldenTolerance) {
    throw Error(formatCompact(
        "the model is corrupt: its output for golden swipe {} differs by {} from the output "
        "recorded at export",
        index + 1, maxError));
  }
  return maxError;
}

}  // namespace anyswipe
