#pragma once

#include "collector/upload/swipe_reader.h"

namespace anyswipe {

/// Validates a transcription trial, and labels each of its swipes with the word of `prompt` that it
/// was meant for. Throws an Error if any part of the trial is invalid.
DonatedTrial readTrial(const Json& json, std::string key, const ResolvedPrompt& prompt,
                       const UploadContext& context);

}  // namespace anyswipe
