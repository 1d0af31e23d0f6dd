#include "collector/upload/upload.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "collector/base/json_fields.h"
#include "collector/base/key_geometry.h"
#include "collector/upload/swipe_reader.h"
#include "collector/upload/trial_reader.h"
#include "core/base/error.h"
#include "core/layout/layout_json.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxUploadSwipeCount = 2000;
constexpr std::size_t kMaxUploadTrialCount = 100;
constexpr double kMaxBoardPixels = 10'000;
constexpr std::array kSamplingRates{30, 60, 90, 120, 240};

Layout removeFreeText(const Layout& layout) {
  LayoutInfo info;
  info.aspect = layout.info().aspect;
  for (const FunctionKey& key : layout.info().functionKeys) {
    const auto knownActions = splitTokens("shift backspace space enter comma period symbols");
    info.functionKeys.push_back(
        {std::ranges::contains(knownActions, key.action) ? key.action : "other", key.rect});
  }
  return Layout({layout.keys().begin(), layout.keys().end()}, std::move(info));
}

std::map<std::string, std::string> readAnswers(const Json& json) {
  std::map<std::string, std::string> answers;
  for (const auto& [question, choices] : {std::pair("hand", "left right both"),
                                          {"finger", "thumb index other stylus"},
                                          {"experience", "never sometimes daily"},
                                          {"familiarity", "new some usual"}}) {
    if (!getField(json, question).is_null())
      answers[question] = requireChoice(json, question, choices);
  }
  return answers;
}

DonatedSession readSession(const Json& json, const Unicode& unicode) {
  const Json& board = getField(json, "board");
  const auto readBoardSize = [&](const char* name) {
    return 10 * std::max(static_cast<int>(
                             std::lround(requireNumber(board, name, 1, kMaxBoardPixels) / 10)),
                         1);
  };
  const double rate = requireNumber(json, "sampling_hz", 0, 1e6);
  return {.key = requireIdentifier(json, "key", 8, 64),
          .consentVersion = requireIdentifier(json, "consent", 64, 64),
          .language = requireIdentifier(json, "language", 2, 35),
          .layout = removeFreeText(layoutFromJson(getField(json, "layout"), unicode)),
          .pointer = requireChoice(json, "pointer", "touch pen mouse"),
          .screen = requireChoice(json, "screen", "phone tablet desktop"),
          .samplingHz = std::ranges::min(
              kSamplingRates, {}, [&](int standardRate) { return std::abs(standardRate - rate); }),
          .boardWidth = readBoardSize("width"),
          .boardHeight = readBoardSize("height"),
          .boardPosition = requireChoice(board, "position", "full left centre right"),
          .answers = readAnswers(getField(json, "answers"))};
}

/// Only a consent that has a design links a donor's sessions, so `json` must agree with it.
std::optional<SessionCondition> readSessionCondition(const Json& json,
                                                     const DonatedSession& session,
                                                     const FindDesign& findDesign) {
  auto design = findDesign ? findDesign(session.consentVersion) : nullptr;
  if (!design && json.is_null()) return std::nullopt;
  if (!design) throw Error("the session has a \"study\", but its consent has no conditions");
  if (json.is_null()) throw Error("the session's consent has conditions, so \"study\" is required");
  const std::size_t conditionIndex =
      requireIndex(getField(json, "condition"), design->conditions.size(), "condition");
  const std::size_t orderIndex =
      requireIndex(getField(json, "order"), design->listOrders().size(), "order");
  const collector::Condition& condition = design->conditions[conditionIndex];
  if (condition.language != session.language ||
      condition.geometryHash != collector::hashKeyGeometry(session.layout)) {
    throw Error(fmt::format("the session's layout or language is not that of condition {}",
                            conditionIndex));
  }
  return SessionCondition{std::move(design), conditionIndex, orderIndex};
}

void addSwipe(const Json& json, const UploadContext& context, Upload& upload) {
  DonatedSwipe swipe;
  const char* errorCode = "bad_swipe";
  try {
    swipe.key = requireIdentifier(json, "key", 8, 64);
    errorCode = "bad_prompt";
    const ResolvedPrompt prompt = readPrompt(json, context);
    const std::size_t wordIndex =
        requireIndex(getField(json, "word_idx"), prompt.words.size(), "word_idx");
    if (!setSwipeWord(swipe, prompt, wordIndex, context))
      throw Error("the layout cannot spell the word");
    errorCode = "bad_swipe";
    if (context.session.study) swipe.slot = readTrialSlot(json, *context.session.study->design);
    swipe.timestampMs = std::llround(requireNumber(json, "timestamp", 0, kMaxTimestampMs));
    swipe.orientation = readOrientation(json);
    setSwipePoints(swipe, readPoints(json, context), context);
    upload.swipes.push_back(std::move(swipe));
  } catch (const Error& error) {
    upload.rejectedSwipes.push_back({swipe.key, errorCode, error.what()});
  }
}

void addTrial(const Json& json, const UploadContext& context, Upload& upload) {
  std::string key;
  const char* errorCode = "bad_trial";
  try {
    key = requireIdentifier(json, "key", 8, 64);
    errorCode = "bad_prompt";
    const ResolvedPrompt prompt = readPrompt(json, context);
    errorCode = "bad_trial";
    upload.trials.push_back(readTrial(json, key, prompt, context));
  } catch (const Error& error) {
    upload.rejectedSwipes.push_back({key, errorCode, error.what()});
  }
}

}  // namespace

Upload readUpload(const Json& body, std::span<const PointList> pointLists,
                  const FindPromptSet& findSet, const Unicode& unicode,
                  const FindDesign& findDesign) {
  checkFormatVersion(body, "the upload", 1);
  const Json& swipes = getField(body, "swipes");
  if (!swipes.is_array() || swipes.size() > kMaxUploadSwipeCount) {
    throw Error(
        fmt::format("\"swipes\" must be an array of at most {} swipes", kMaxUploadSwipeCount));
  }
  const Json& trials = getField(body, "trials");
  if (!trials.is_null() && (!trials.is_array() || trials.size() > kMaxUploadTrialCount)) {
    throw Error(
        fmt::format("\"trials\" must be an array of at most {} trials", kMaxUploadTrialCount));
  }
  const Json& sessionJson = getField(body, "session");
  Upload upload{readSession(sessionJson, unicode), {}, {}};
  DonatedSession& session = upload.session;
  session.study = readSessionCondition(getField(sessionJson, "study"), session, findDesign);
  // Trials contain typed text, which only the consent of a transcription task covers.
  if (session.study && session.study->design->isTranscription) {
    if (!swipes.empty()) throw Error("a transcription task's swipes must be inside its \"trials\"");
  } else if (!trials.empty()) {
    throw Error("\"trials\" requires the consent of a transcription task");
  }

  const UploadContext context{session, pointLists, findSet, unicode};
  for (const Json& json : swipes) addSwipe(json, context, upload);
  for (const Json& json : trials) addTrial(json, context, upload);
  return upload;
}

}  // namespace anyswipe
