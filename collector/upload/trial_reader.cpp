#include "collector/upload/trial_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "collector/base/json_fields.h"
#include "core/base/error.h"
#include "core/corpus/text_entry/input_event.h"
#include "core/corpus/text_entry/presented_text.h"
#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxCandidateCount = 16;
constexpr std::size_t kMaxRestartCount = 1'000'000;

Json readCandidates(const Json& event) {
  const Json& candidates = getField(event, "candidates");
  if (candidates.is_null()) return Json::array();
  const auto isValid = [](const Json& candidate) {
    return candidate.is_string() &&
           toCodePoints(candidate.get<std::string>()).size() <= InputEvent::kMaxTextLength;
  };
  if (!candidates.is_array() || candidates.size() > kMaxCandidateCount ||
      !std::ranges::all_of(candidates, isValid)) {
    throw Error(fmt::format(
        "\"candidates\" must be an array of at most {} strings of at most {} characters",
        kMaxCandidateCount, InputEvent::kMaxTextLength));
  }
  return candidates;
}

}  // namespace

DonatedTrial readTrial(const Json& json, std::string key, const ResolvedPrompt& prompt,
                       const UploadContext& context) {
  const DonatedSession& session = context.session;
  const auto fold = [&](std::string_view text) {
    return foldEnteredText(text, context.unicode, session.language);
  };
  DonatedTrial trial{
      .key = std::move(key),
      .slot = readTrialSlot(json, *session.study->design),
      .promptSetVersion = prompt.setVersion,
      .presentedText = makePresentedText(prompt.sentence, context.unicode, session.language)};
  const std::string orientation = readOrientation(json);
  const Json& eventList = getField(json, "events");
  const std::vector<InputEvent> events = readInputEvents(eventList);
  const std::u32string presented = fold(trial.presentedText);

  const auto addSwipe = [&](std::size_t index, Json& stored) {
    std::vector<Point> points;
    try {
      points = readPoints(eventList[index], context);
    } catch (const Error& error) {
      // The keyboard can apply a stroke that is invalid as a row, and the metrics need its event.
      // A "data" that is not the index of a point list was not an array, which is a client's bug.
      if (!getField(eventList[index], "data").is_number()) throw;
      stored["data_error"] = error.what();
      return;
    }
    if (!eventList[index].contains("start")) stored["start"] = points.front().t;
    const auto wordIndex = findIntendedWord(
        presented, index == 0 ? U"" : fold(events[index - 1].text), fold(events[index].text));
    DonatedSwipe swipe;
    if (!wordIndex || *wordIndex >= prompt.words.size() ||
        !setSwipeWord(swipe, prompt, *wordIndex, context)) {
      // A swipe without a word cannot be a corpus row, so its points stay in the log.
      stored["data"] = pointsToJson(points);
      return;
    }
    // A client's keys have no period, so this one cannot collide with them.
    swipe.key = fmt::format("{}.{}", trial.key, index);
    swipe.slot = trial.slot;
    swipe.timestampMs = std::llround(events[index].endMs);
    swipe.orientation = orientation;
    setSwipePoints(swipe, std::move(points), context);
    stored["swipe"] = swipe.key;
    trial.swipes.push_back(std::move(swipe));
  };

  Json log = Json::array();
  for (std::size_t i = 0; i < events.size(); ++i) {
    try {
      Json stored{{"type", eventList[i]["type"]},
                  {"start", events[i].startMs},
                  {"t", events[i].endMs},
                  {"text", events[i].text},
                  {"candidates", readCandidates(eventList[i])}};
      if (events[i].type == InputEvent::kSwipe) addSwipe(i, stored);
      log.push_back(std::move(stored));
    } catch (const Error& error) {
      throw Error(fmt::format("event {}: {}", i + 1, error.what()));
    }
  }
  if (const Json& restarts = getField(json, "restarts"); !restarts.is_null()) {
    const std::size_t restartCount = requireIndex(restarts, kMaxRestartCount + 1, "restarts");
    if (!log.empty()) log.front()["restarts"] = restartCount;
  }
  if (!events.empty()) trial.timestampMs = std::llround(events.back().endMs);
  trial.eventsJson = log.dump();
  return trial;
}

}  // namespace anyswipe
