#include <cmath>
#include <ranges>

#include "core/base/binary_file.h"
#include "core/base/error.h"
#include "core/corpus/row_validation.h"
#include "core/decoder/model/model.h"
#include "core/lexicon/context/builder/text_lexicon.h"
#include "core/lexicon/context/context_model.h"
#include "core/lexicon/lexicon_file.h"
#include "core/text/letters.h"
#include "tests/fuzz/fixtures.h"
#include "tests/fuzz/parsers.h"

namespace anyswipe::fuzz {
namespace {

/// Returns `input` unchanged if it starts with `signature`. Otherwise splits it into blocks at "|"
/// and adds a valid header, because a fuzzer would never find the correct checksum.
std::string wrapInBinaryFile(std::string_view input, std::string_view signature,
                             std::uint32_t version = 1) {
  if (input.starts_with(signature)) return std::string(input);
  BinaryWriter file;
  for (const auto block : std::views::split(input, '|'))
    file.writeBlock({block.begin(), block.end()});
  return file.serialize({.name = "", .signature = signature, .version = version});
}

/// If `input` is JSON, wraps it as the metadata of an ONNX file that has no graph.
std::string wrapInOnnx(std::string_view input) {
  if (!input.starts_with('{')) return std::string(input);
  const auto encodeProtobufField = [](char tag, std::string_view bytes) {
    std::string head(1, tag);
    std::size_t length = bytes.size();
    for (; length >= 0x80; length >>= 7U) head += static_cast<char>(length | 0x80U);
    return (head += static_cast<char>(length)).append(bytes);
  };
  return encodeProtobufField(
      '\x72', encodeProtobufField('\x0A', "anyswipe") + encodeProtobufField('\x12', input));
}

void checkCandidates(const std::vector<Candidate>& candidates) {
  for (const Candidate& candidate : candidates) {
    require(isUtf8(candidate.word), "a candidate's word must be valid UTF-8");
    require(std::isfinite(candidate.parts.total()), "a candidate's score must be finite");
  }
}

void exerciseDecoder(Decoder& decoder, std::string_view context = "a ") {
  checkCandidates(decoder.matchTemplates(kSwipe, {.context = context}));
  checkCandidates(decoder.suggest("ab", {}, {.context = context}).candidates);
}

void exerciseLexicon(std::string_view file) {
  const auto lexicon = std::make_shared<Lexicon>(readLexicon(file, nativeUnicode()));
  require(isUtf8(lexicon->metadata().language) && isUtf8(lexicon->metadata().notice),
          "the lexicon's metadata must be valid UTF-8");
  const std::string saved = writeLexicon(*lexicon);
  requireRoundTrip([&] { return writeLexicon(readLexicon(saved, nativeUnicode())) == saved; });
  Decoder decoder(getSmallLayout(), lexicon, nativeUnicode());
  exerciseDecoder(decoder);
}

/// Returns a constant encoder output of the size that the model expects.
std::vector<float> makeConstantOutput(const ModelSettings& settings, const EncoderInput& input) {
  const int stepCount =
      settings.featureSet == FeatureSet::kPaper ? input.stepCount / 2 : input.stepCount;
  const int channelCount = settings.head == Head::kRelative ? 7
                           : settings.head == Head::kCosine ? 65
                                                            : 5;
  return std::vector<float>(channelCount * stepCount, 0.5F);
}

}  // namespace

void fuzzWordList(std::string_view input) { exerciseLexicon(input); }

void fuzzLexiconFile(std::string_view input) {
  exerciseLexicon(wrapInBinaryFile(input, "\x89SWIPLEX"));
}

void fuzzRunningText(std::string_view input) {
  exerciseLexicon(writeLexicon(buildLexiconFromText(input, nativeUnicode())));
}

void fuzzContextFile(std::string_view input, std::uint32_t version) {
  const ContextModel model(wrapInBinaryFile(input, "\x89SWIPCTX", version));
  for (const std::string_view text : {"", "a ", "a b ", "b a ", "b. c ", "a c "}) {
    const ContextModel::History history = model.findHistory(text, nativeUnicode());
    for (const std::string_view word : {"a", "b", "c", "unknown"}) {
      require(std::isfinite(model.computeLogProbabilityRatio(history, word)),
              "a context log probability ratio must be finite");
    }
    for (const ContextModel::Prediction& prediction : model.predictWords(history, 3)) {
      require(isUtf8(prediction.spelling) && std::isfinite(prediction.logProbability),
              "a prediction must be valid UTF-8 with a finite log probability");
    }
  }
}

void fuzzModelFile(std::string_view input) {
  const auto model = std::make_shared<Model>(wrapInOnnx(input), nativeUnicode());
  Decoder decoder = makeSmallDecoder();
  decoder.setModel(model);
  checkCandidates(decoder.finish(makeConstantOutput(model->settings(), decoder.prepare(kSwipe))));
  for (std::size_t i = 0; i < model->goldenCount(); ++i) {
    model->checkGolden(i, makeConstantOutput(model->settings(), model->getGoldenInput(i)));
  }
}

void fuzzProfile(std::string_view input) {
  Decoder decoder = makeSmallDecoder();
  decoder.loadProfile(input);
  exerciseDecoder(decoder);
  decoder.learn("sabe", "a ", kSwipe);
  decoder.forget("abe");
  const std::string saved = decoder.saveProfile();
  requireRoundTrip([&] {
    decoder.loadProfile(saved);
    return decoder.saveProfile() == saved;
  });
}

void fuzzCorpusRow(std::string_view input) {
  const RowValidationResult validation =
      validateRow(parseRow(input), &getSmallLayout(), nativeUnicode());
  const Row row = parseSingleFingerRow(input);
  require(isUtf8(validation.error) && Json::accept(row.id),
          "a row's error must be valid UTF-8 and its id valid JSON");
  if (!row.error.empty()) throw Error(row.error);

  Features features;
  const FeatureSet set = std::array{FeatureSet::kRepairedMotion, FeatureSet::kMotion,
                                    FeatureSet::kPaper}[input.size() % 3];
  extractFeatures(set, toStroke(row.points, getSmallLayout()), getSmallLayout().pitch(), features);
  for (const float value : features.input.values)
    require(std::isfinite(value), "an encoder feature must be finite");
  static Decoder decoder = makeSmallDecoder();
  checkCandidates(decoder.matchTemplates(row.points, {.context = row.context().value_or("")}));
}

}  // namespace anyswipe::fuzz
