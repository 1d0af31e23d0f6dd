#include "collector/upload/swipe_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "collector/base/json_fields.h"
#include "collector/upload/donor_words.h"
#include "collector/upload/plausibility.h"
#include "core/base/error.h"
#include "core/corpus/distance.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxPromptWordCount = 16;
constexpr double kMaxSwipeDurationMs = 600'000;
constexpr double kMaxAbsCoordinate = 100;

/// The words and the language code are published, so both are restricted to letters.
void readDonorWords(const Json& json, const UploadContext& context, ResolvedPrompt& prompt) {
  const std::string& language = context.session.language;
  const auto isLowerCase = [](char c) { return c >= 'a' && c <= 'z'; };
  if (language.size() > 3 || !std::ranges::all_of(language, isLowerCase)) {
    throw Error("\"language\" must be 2 or 3 lowercase letters for a donor's own words");
  }
  const Json& words = getField(json, "words");
  const auto isValidWord = [&](const Json& word) {
    return word.is_string() && isPlainWord(word.get<std::string>(), context.unicode);
  };
  if (!words.is_array() || words.empty() || words.size() > kMaxPromptWordCount ||
      !std::ranges::all_of(words, isValidWord)) {
    throw Error(
        fmt::format("\"words\" must be an array of 1 to {} words, without digits or symbols",
                    kMaxPromptWordCount));
  }
  for (const Json& word : words) {
    prompt.words.push_back({context.unicode.compose(word.get<std::string>())});
    (prompt.sentence += prompt.sentence.empty() ? "" : " ") += prompt.words.back().text;
  }
}

void readSetItems(const Json& json, const PromptSet& set, ResolvedPrompt& prompt) {
  const Json& items = getField(json, "items");
  const std::size_t maxItemCount = set.isSentences ? 1 : kMaxPromptWordCount;
  if (!items.is_array() || items.empty() || items.size() > maxItemCount) {
    throw Error(fmt::format("\"items\" must be an array of 1 to {} indices into the prompt set",
                            maxItemCount));
  }
  for (const Json& entry : items) {
    const std::size_t item = requireIndex(entry, set.items.size(), "items");
    (prompt.sentence += prompt.sentence.empty() ? "" : " ") += set.items[item];
    for (const std::string_view token : splitTokens(set.items[item]))
      prompt.words.push_back({std::string(token), item});
  }
}

}  // namespace

ResolvedPrompt readPrompt(const Json& item, const UploadContext& context) {
  const Json& json = getField(item, "prompt");
  ResolvedPrompt prompt{requireIdentifier(json, "set", 64, 64), {}, {}};
  const auto set = context.findSet(prompt.setVersion);
  if (!set) throw Error("the prompt set is unknown");
  if (prompt.setVersion == kDonorWordSetVersion) {
    readDonorWords(json, context, prompt);
  } else if (set->language == context.session.language) {
    readSetItems(json, *set, prompt);
  } else {
    throw Error("the prompt is not in the session's language");
  }
  return prompt;
}

bool setSwipeWord(DonatedSwipe& swipe, const ResolvedPrompt& prompt, std::size_t wordIndex,
                  const UploadContext& context) {
  swipe.promptSetVersion = prompt.setVersion;
  swipe.sentence = prompt.sentence;
  swipe.wordIndex = wordIndex;
  swipe.word = prompt.words[wordIndex].text;
  swipe.itemIndex = prompt.words[wordIndex].itemIndex;
  return computeTokenKeyPath(swipe.word, context.session.layout, context.unicode).has_value();
}

std::string readOrientation(const Json& item) {
  return requireChoice(item, "orientation",
                       "portrait-primary portrait-secondary landscape-primary landscape-secondary");
}

std::vector<Point> readPoints(const Json& item, const UploadContext& context) {
  // The JSON parser replaces each "data" array with its index in `pointLists`.
  const Json& listIndex = getField(item, "data");
  if (!listIndex.is_number()) throw Error("\"data\" must be an array of points");
  const PointList& points = context.pointLists[listIndex.get<std::size_t>()];
  validateSwipe(points);
  for (const auto& [x, y, t] : points) {
    if (std::max(std::abs(x), std::abs(y)) > kMaxAbsCoordinate || t < 0 || t > kMaxTimestampMs) {
      throw Error(
          fmt::format("the point (x={}, y={}, t={}) is out of range: expected x and y within ±{}, "
                      "and t in epoch milliseconds",
                      x, y, t, kMaxAbsCoordinate));
    }
    if (std::abs(t - points.front().t) > kMaxSwipeDurationMs) {
      throw Error("the swipe lasts longer than the limit of 10 minutes");
    }
  }
  return points;
}

void setSwipePoints(DonatedSwipe& swipe, std::vector<Point> points, const UploadContext& context) {
  const DonatedSession& session = context.session;
  swipe.points = std::move(points);
  swipe.distance = computeSwipeDistance(swipe.points, swipe.word, session.layout, context.unicode,
                                        session.language);
  swipe.isImpossible = isImpossible(swipe.points, session.layout);
  swipe.fingerprint = computeFingerprint(swipe.points);
}

collector::TrialSlot readTrialSlot(const Json& item, const collector::StudyDesign& design) {
  const std::size_t blockIndex =
      requireIndex(getField(item, "block"), design.blockCount + 1, "block");
  const std::size_t trialCount = blockIndex == 0 ? design.practiceCount : design.phraseCount;
  return {blockIndex, requireIndex(getField(item, "trial"), trialCount, "trial")};
}

}  // namespace anyswipe
