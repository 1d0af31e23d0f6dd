// Validation of the swipes and transcription trials of an upload. Each function throws an Error for
// invalid input.
#pragma once

#include "collector/upload/upload.h"

namespace anyswipe {

/// What every item of one upload is validated against.
struct UploadContext {
  const DonatedSession& session;
  std::span<const PointList> pointLists;
  const FindPromptSet& findSet;
  const Unicode& unicode;
};

struct ResolvedPrompt {
  struct Word {
    std::string text;
    /// The index of the prompt set's item that contains the word.
    std::size_t itemIndex = 0;
  };

  std::string setVersion;
  std::string sentence;
  std::vector<Word> words;
};

/// Reads the "prompt" of `item`. The text comes from the prompt set, so that a client cannot submit
/// arbitrary text.
ResolvedPrompt readPrompt(const Json& item, const UploadContext& context);
/// Sets the prompt's fields of `swipe`. Returns false if the session's layout cannot spell the
/// word.
[[nodiscard]] bool setSwipeWord(DonatedSwipe& swipe, const ResolvedPrompt& prompt,
                                std::size_t wordIndex, const UploadContext& context);

std::string readOrientation(const Json& item);
/// Reads the "data" of `item`.
std::vector<Point> readPoints(const Json& item, const UploadContext& context);
/// Sets `points`, and the fields that are derived from them and from `swipe.word`.
void setSwipePoints(DonatedSwipe& swipe, std::vector<Point> points, const UploadContext& context);

/// Reads the "block" and "trial" of `item`.
collector::TrialSlot readTrialSlot(const Json& item, const collector::StudyDesign& design);

}  // namespace anyswipe
