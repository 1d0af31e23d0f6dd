#include "core/text/substitute_letters.h"

#include <array>
#include <string_view>

#include "core/text/hangul.h"
#include "core/text/indic.h"

namespace anyswipe {
namespace {

/// Space-terminated groups of a letter and its substitutes. UTF-16 halves the size of the table.
constexpr std::u16string_view kSubstituteGroups =
    u"æäa äæ øö öø þt ŋn ŧt əe "
    // Macedonian and Serbian.
    u"јй љл њн џц ѕс ђѓд ћќч ѓђ ќћ "
    // Hebrew final forms, geresh and gershayim.
    u"ךכ םמ ןנ ףפ ץצ ׳' ״\" "
    // Arabic, Persian and Urdu variants of one letter.
    u"یيى کك هہ ہه ھہه ۃةہه ےیي ۀە ٱا "
    // Persian and Urdu letters that Arabic lacks.
    u"پب چج ژز گکك ٹت ڈد ڑر ںن "
    // The Devanagari vowel of English loanwords.
    u"ॉऑाआ ऑॉआा "
    // Bengali khanda ta, and the Assamese forms of ra and wa.
    u"ৎত রৰ ৰর ৱব ";

struct ToneRange {
  char16_t first;
  char16_t last;
  char16_t vowel;
};

/// Vietnamese vowels that have both a diacritic and a tone mark.
constexpr auto kToneRanges = std::to_array<ToneRange>({{u'ấ', u'ậ', u'â'},
                                                       {u'ắ', u'ặ', u'ă'},
                                                       {u'ế', u'ệ', u'ê'},
                                                       {u'ố', u'ộ', u'ô'},
                                                       {u'ớ', u'ợ', u'ơ'},
                                                       {u'ứ', u'ự', u'ư'}});

}  // namespace

std::u32string getSubstituteLetters(char32_t folded) {
  if (folded < 0x80) return {};
  for (std::u16string_view groups = kSubstituteGroups; !groups.empty();) {
    const std::size_t length = groups.find(u' ');
    if (groups[0] == folded) return {groups.begin() + 1, groups.begin() + length};
    groups.remove_prefix(length + 1);
  }
  for (const auto [first, last, vowel] : kToneRanges) {
    if (folded >= first && folded <= last) return {char32_t{vowel}};
  }
  if (const char32_t vowel = indic::getVowelLetter(folded); vowel != 0) return {vowel};
  if (const char32_t sign = indic::getVowelSign(folded); sign != 0) return {sign};
  return hangul::getConjoiningForms(folded);
}

}  // namespace anyswipe
