#include "cli/evaluation/evaluator.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/error.h"
#include "core/corpus/evaluation/coverage.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {
namespace {

/// Raises the candidate count to what top-10 accuracy needs.
DecodeOptions raiseCandidateCount(DecodeOptions options) {
  options.candidateCount = std::max(options.candidateCount, Accuracy::kCandidateCount);
  return options;
}

DecodeOptions makeBaselineOptions(const EvalOptions& options) {
  DecodeOptions baseline = options.decoding;
  baseline.engine = options.baselineModel == kTemplateEngine ? kTemplateEngine : kNeuralEngine;
  baseline.model = options.baselineModel;
  return baseline;
}

/// Returns the match key of the row's word. If the word is invalid, sets `row.error` and returns an
/// empty key.
std::u32string computeTargetKey(Row& row, MatchOptions matchOptions) {
  try {
    return computeMatchKey(row.word, matchOptions, nativeUnicode());
  } catch (const Error& error) {
    row.error = std::string(R"("word": )") + error.what();
    return {};
  }
}

/// Returns the index of the first candidate that matches `word`. A Turkish lexicon has both "Işık"
/// and "Instagram", so both the language's case rules and the default ones are tried.
std::optional<std::size_t> findTargetIndex(std::string_view word,
                                           std::span<const Candidate> candidates,
                                           MatchOptions matchOptions) {
  const Unicode& unicode = nativeUnicode();
  const auto targetIndex =
      findMatch(candidates, computeMatchKey(word, matchOptions, unicode), matchOptions, unicode);
  matchOptions.language = {};
  const auto earlierIndex =
      findMatch(candidates.first(targetIndex.value_or(candidates.size())),
                computeMatchKey(word, matchOptions, unicode), matchOptions, unicode);
  return earlierIndex ? earlierIndex : targetIndex;
}

BaselineOutcome scoreBaseline(std::string_view word, std::span<const Candidate> candidates,
                              MatchOptions matchOptions) {
  return {.topWord = candidates.empty() ? "" : candidates.front().word,
          .targetIndex = findTargetIndex(word, candidates, matchOptions)};
}

Miss makeMiss(const ScoredRow& scored) {
  const std::vector<Candidate>& candidates = scored.decoded.words.front().candidates;
  const std::optional<std::size_t> targetIndex = scored.targetIndex;
  return {.id = scored.decoded.row.id,
          .word = scored.decoded.row.word,
          .isInLexicon = scored.isInLexicon,
          .topCandidate = candidates.empty() ? std::nullopt : std::optional(candidates.front()),
          .targetCandidate = targetIndex ? std::optional(candidates[*targetIndex]) : std::nullopt,
          .targetRank = targetIndex ? *targetIndex + 1 : 0};
}

void addToReport(const ScoredRow& scored, Report& report) {
  const std::string& session = scored.decoded.row.session;
  report.scores.add(session, scored);
  if (report.misses && !scored.isCorrect()) report.misses->push_back(makeMiss(scored));
  if (report.groupField.empty()) return;

  const auto getGroup = [&](std::string_view name) -> Scores& {
    return report.groups.try_emplace(std::string(name), report.baselines.size()).first->second;
  };
  if (report.groupField == "session") {
    getGroup(session).add({}, scored);  // it has one participant, whose ID need not be stored
  } else {
    getGroup(report.groupField == "layout" ? scored.layoutName : scored.language)
        .add(session, scored);
  }
}

}  // namespace

Evaluator::Evaluator(const EvalOptions& options)
    : options_(options),
      resourceCache_(options.decoding),
      decoder_(raiseCandidateCount(options.decoding)) {
  if (!options.baselineModel.empty()) decoder_.addEngine(makeBaselineOptions(options));
  if (!options.predictionsFile.empty()) predictions_.emplace(options.predictionsFile);
}

Report Evaluator::evaluateFile(RowsFile file, RowErrorLog& rowErrors,
                               const RowObserver& observeRow) {
  Report report{.file = file.path().string(),
                .baselines = options_.listBaselines(),
                .groupField = options_.groupField};
  if (options_.listsMisses) report.misses.emplace();
  if (options_.addsTargets) {
    file.makeRereadable();
    report.addedTargetCount = addTargets(file);
  }

  const auto getResources = [&](const Row& row) {
    DecodeResources resources = resourceCache_.getResources(row, file.path());
    const auto extended = extendedLexicons_.find(resources.lexicons.front());
    if (extended != extendedLexicons_.end()) resources.lexicons.front() = extended->second;
    return resources;
  };
  const auto handleResult = [&](DecodedRow decoded) {
    const std::optional<ScoredRow> scored = scoreRow(decoded, report.file);
    if (scored) {
      addToReport(*scored, report);
      observeRow(*scored);
    } else {
      ++report.unlabeledCount;
    }
    if (!decoded.row.error.empty()) {
      rowErrors.add(report.file, decoded.line, decoded.row.error);
    } else if (!scored && decoded.row.word.empty()) {
      rowErrors.add(report.file, decoded.line, "the row has no \"word\"");
    }
  };
  decoder_.decodeFile(file, getResources, handleResult, true);
  return report;
}

void Evaluator::checkPredictionsAreConsumed() {
  if (predictions_) predictions_->checkEndOfFile();
}

std::size_t Evaluator::addTargets(const RowsFile& file) {
  std::map<LexiconPtr, std::set<std::string>> targets;
  const auto collectTarget = [&](Row row, std::size_t /*line*/,
                                 std::size_t /*workerIndex*/) -> FinishStage {
    if (computeTargetKey(row, {}).empty()) return [] {};
    try {
      return
          [&, word = row.word, lexicons = resourceCache_.getResources(row, file.path()).lexicons] {
            std::set<std::string>& words = targets[lexicons.front()];
            if (!isInAnyLexicon(word, std::span(lexicons).subspan(1))) words.insert(word);
          };
    } catch (const Error&) {
      return [] {};  // the second pass reports it
    }
  };
  file.forEachRow(collectTarget, true);

  extendedLexicons_.clear();
  matchKeys_.clear();
  std::size_t addedCount = 0;
  for (const auto& [lexicon, words] : targets) {
    extendedLexicons_[lexicon] = std::make_shared<Lexicon>(
        extendWithTargets(*lexicon, words, getMatchOptions(lexicon), nativeUnicode()));
    addedCount +=
        countSuggestibleWords(*extendedLexicons_[lexicon]) - countSuggestibleWords(*lexicon);
  }
  return addedCount;
}

std::optional<ScoredRow> Evaluator::scoreRow(DecodedRow& decoded, std::string_view file) {
  const Prediction prediction =
      predictions_ ? predictions_->readPrediction(decoded, file) : Prediction{};
  Row& row = decoded.row;
  const std::vector<LexiconPtr>& lexicons = decoded.resources.lexicons;
  const MatchOptions matchOptions = getMatchOptions(lexicons.empty() ? nullptr : lexicons.front());
  if (computeTargetKey(row, matchOptions).empty()) return std::nullopt;

  const auto targetIndex =
      findTargetIndex(row.word, decoded.words.front().candidates, matchOptions);
  ScoredRow scored{.decoded = decoded,
                   .file = file,
                   .layoutName = resourceCache_.getLayoutName(row),
                   .language = resourceCache_.getLanguageTag(row),
                   .letterCount = computeMatchKey(row.word, {}, nativeUnicode()).size(),
                   .targetIndex = targetIndex,
                   .isInLexicon = targetIndex || isInAnyLexicon(row.word, lexicons),
                   .baselines = {}};
  if (!options_.baselineModel.empty())
    scored.baselines.push_back(
        scoreBaseline(row.word, decoded.words.back().candidates, matchOptions));
  if (predictions_) {
    try {
      scored.baselines.push_back(scoreBaseline(row.word, prediction.candidates, matchOptions));
    } catch (const Error& error) {
      predictions_->throwLineError(std::string(R"("words": )") + error.what());
    }
  }
  return scored;
}

MatchOptions Evaluator::getMatchOptions(const LexiconPtr& lexicon) const {
  MatchOptions matchOptions = options_.matchOptions;
  if (lexicon) matchOptions.language = lexicon->metadata().language;
  return matchOptions;
}

bool Evaluator::isInAnyLexicon(std::string_view word, std::span<const LexiconPtr> lexicons) {
  return std::ranges::any_of(lexicons, [&](const LexiconPtr& lexicon) {
    const MatchOptions matchOptions = getMatchOptions(lexicon);
    const auto [keys, isNew] = matchKeys_.try_emplace(lexicon);
    if (isNew) keys->second = collectMatchKeys(*lexicon, matchOptions, nativeUnicode());
    return keys->second.contains(computeMatchKey(word, matchOptions, nativeUnicode()));
  });
}

}  // namespace anyswipe::cli
