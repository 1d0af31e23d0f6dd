#pragma once

#include <string>
#include <string_view>

#include "core/lexicon/personal/touch_offset.h"
#include "core/lexicon/personal/user_dictionary.h"

namespace anyswipe {

/// Everything that a decoder has learned about one user.
struct Profile {
  static constexpr int kFormatVersion = 1;

  UserDictionary words;
  TouchOffset offset;
};

std::string writeProfile(const Profile& profile);
/// Throws an Error if `text` is not a valid profile or has a newer format version.
Profile readProfile(std::string_view text);

}  // namespace anyswipe
