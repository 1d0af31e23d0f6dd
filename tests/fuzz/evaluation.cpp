#include "core/base/json.h"
#include "core/corpus/evaluation/accuracy.h"
#include "core/corpus/evaluation/matching.h"
#include "core/corpus/evaluation/prediction.h"
#include "native/utf8proc_unicode.h"
#include "tests/fuzz/parsers.h"

namespace anyswipe::fuzz {

void fuzzPrediction(std::string_view input) {
  const Prediction prediction = parsePrediction(input);
  require(prediction.candidates.size() <= Accuracy::kCandidateCount,
          "a prediction must retain at most kCandidateCount words");
  require(Json::accept(prediction.id), "a prediction's id must be valid JSON");
  requireRoundTrip([&] {
    Json json{{"id", Json::parse(prediction.id)}, {"words", Json::array()}};
    for (const Candidate& candidate : prediction.candidates)
      json["words"].push_back(candidate.word);
    const Prediction reparsed = parsePrediction(json.dump());
    return computeIdKey(reparsed.id) == computeIdKey(prediction.id) &&
           std::ranges::equal(reparsed.candidates, prediction.candidates, {}, &Candidate::word,
                              &Candidate::word);
  });
  findMatch(prediction.candidates, U"we", {.ignoresAccents = true}, nativeUnicode());
}

}  // namespace anyswipe::fuzz
