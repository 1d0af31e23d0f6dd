#include "core/lexicon/personal/profile.h"

namespace anyswipe {

std::string writeProfile(const Profile& profile) {
  return Json{{"version", Profile::kFormatVersion},
              {"vocabulary", profile.words.toJson()},
              {"offset", profile.offset.toJson()}}
      .dump();
}

Profile readProfile(std::string_view text) {
  const Json json = parseJson(text, "the profile");
  checkFormatVersion(json, "the profile", Profile::kFormatVersion);
  return {UserDictionary::fromJson(json.value("vocabulary", Json())),
          TouchOffset::fromJson(json.value("offset", Json()))};
}

}  // namespace anyswipe
