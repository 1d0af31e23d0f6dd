#include "core/layout_tools/formats/heliboard_extra_keys.h"

#include <algorithm>
#include <array>

#include "core/layout_tools/formats/language_letters.h"
#include "core/layout_tools/formats/notes.h"
#include "core/text/document.h"
#include "core/text/letters.h"
#include "core/text/plain_text.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

constexpr std::string_view kQwertyLabels = "qwertyuiopasdfghjklzxcvbnm";
constexpr std::string_view kQwertzLabels = "qwertzuiopasdfghjklyxcvbnm";

/// The letters at the right end of each row in a national variant of a layout.
struct NationalVariant {
  std::string_view labels;
  /// Space-separated, in lower case. The first entry that matches is used.
  std::string_view languageTags;
  std::array<std::u32string_view, 3> rowSuffixes;
};

constexpr auto kNationalVariants = std::to_array<NationalVariant>({
    {kQwertyLabels, "es eu gl tl", {U"", U"ñ", U""}},
    {kQwertyLabels, "ca", {U"", U"ç", U""}},
    {kQwertyLabels, "fi sv", {U"å", U"öä", U""}},
    {kQwertyLabels, "da", {U"å", U"æø", U""}},
    {kQwertyLabels, "nb", {U"å", U"øæ", U""}},
    {kQwertyLabels, "et", {U"ü", U"öä", U"õ"}},
    {kQwertzLabels, "de-de", {U"ü", U"öä", U"ß"}},
    {kQwertzLabels, "de", {U"ü", U"öä", U""}},
    {kQwertzLabels, "fr", {U"è", U"éà", U""}},
    {kQwertzLabels, "sr", {U"š", U"čć", U"đž"}},
});

}  // namespace

std::vector<std::string> appendHeliBoardExtraKeys(floris::Rows& rows, std::string_view language) {
  const std::string labels = floris::joinKeyTexts(rows);
  if ((labels != kQwertyLabels && labels != kQwertzLabels) || rows.size() != 3) return {};
  if (language.empty()) {
    return {
        "HeliBoard adds keys such as ñ or ü to this layout for some languages. No language "
        "was given, so none were added."};
  }
  std::string tag = toAsciiLowerCase(language);
  std::ranges::replace(tag, '_', '-');
  const auto variant = std::ranges::find_if(kNationalVariants, [&](const NationalVariant& entry) {
    const std::vector<std::string_view> tags = splitTokens(entry.languageTags);
    return entry.labels == labels &&
           (std::ranges::contains(tags, tag) || std::ranges::contains(tags, getLanguageCode(tag)));
  });
  if (variant == kNationalVariants.end()) return {};

  std::u32string added;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const char32_t letter : variant->rowSuffixes[i]) {
      rows[i].push_back({{.text = toUtf8({&letter, 1})}});
    }
    added += variant->rowSuffixes[i];
  }
  std::vector<std::string> notes;
  addListNote(notes,
              "Keys were added as HeliBoard does for the language " + quoteForMessage(language),
              added);
  return notes;
}

}  // namespace anyswipe
