#include "collector/store/trials.h"

#include <map>
#include <utility>

#include "collector/store/points.h"
#include "core/corpus/text_entry/input_event.h"
#include "core/text/letters.h"
#include "core/text/tokens.h"

namespace anyswipe::collector {
namespace {

std::vector<TrialRecord> deriveDonationTrials(Database& database, std::int64_t sessionRowId) {
  struct Phrase {
    std::map<std::int64_t, std::string> swipedWords;
    Json events = Json::array();
  };
  std::map<std::pair<TrialSlot, std::string>, Phrase> phrases;
  for (Query row = database.query(
           R"(SELECT block, trial_index, sentence, word_index, word, key, points FROM swipes
              WHERE session = ? AND block IS NOT NULL ORDER BY timestamp, id)",
           sessionRowId);
       row.next();) {
    Phrase& phrase = phrases[{getTrialSlot(row, 0), std::string(row.getText(2))}];
    phrase.swipedWords[row.getInteger(3)] = row.getText(4);
    std::string text;
    for (const auto& [index, word] : phrase.swipedWords) (text += text.empty() ? "" : " ") += word;
    // Swipes are uploaded one by one, so nothing else keeps a phrase within a trial's limits.
    if (phrase.events.size() == InputEvent::kMaxCount ||
        toCodePoints(text).size() > InputEvent::kMaxTextLength)
      continue;
    const std::vector<Point> points = unpackPoints(row.getText(6));
    phrase.events.push_back({{"type", "swipe"},
                             {"start", points.front().t},
                             {"t", points.back().t},
                             {"text", std::move(text)},
                             {"candidates", Json::array()},
                             {"swipe", row.getText(5)}});
  }
  std::vector<TrialRecord> trials;
  trials.reserve(phrases.size());
  for (auto& [key, phrase] : phrases) {
    const auto& [slot, sentence] = key;
    const bool isFinished = phrase.swipedWords.contains(std::ssize(splitTokens(sentence)) - 1);
    trials.push_back({"", slot, sentence, std::move(phrase.events), isFinished});
  }
  return trials;
}

}  // namespace

TrialSlot getTrialSlot(const Query& row, int column) {
  return {static_cast<std::size_t>(row.getInteger(column)),
          static_cast<std::size_t>(row.getInteger(column + 1))};
}

std::vector<TrialRecord> selectTrials(Database& database, std::int64_t sessionRowId) {
  std::vector<TrialRecord> trials;
  for (Query row = database.query(
           "SELECT key, block, trial_index, presented, events FROM trials WHERE session = ? "
           "ORDER BY id",
           sessionRowId);
       row.next();) {
    trials.push_back({std::string(row.getText(0)), getTrialSlot(row, 1),
                      std::string(row.getText(3)), Json::parse(row.getText(4))});
  }
  return trials.empty() ? deriveDonationTrials(database, sessionRowId) : std::move(trials);
}

}  // namespace anyswipe::collector
