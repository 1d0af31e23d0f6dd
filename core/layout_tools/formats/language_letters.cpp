#include "core/layout_tools/formats/language_letters.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "core/base/limits.h"
#include "core/layout_tools/formats/notes.h"
#include "core/text/indic.h"
#include "core/text/letters.h"
#include "core/text/plain_text.h"
#include "core/text/substitute_letters.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace {

constexpr std::u32string_view kLatinLetters = U"abcdefghijklmnopqrstuvwxyz";
constexpr std::u32string_view kCyrillicLetters = U"абвгдежзклмнопрстуфхцчш";
constexpr std::u32string_view kRussianLetters = U"абвгдежзийклмнопрстуфхцчшщъыьэюяё";
constexpr std::u32string_view kArabicLetters = U"ابتثجحخدذرزسشصضطظعغفقلمنهو";

struct LanguageAlphabet {
  /// Space-separated language codes.
  std::string_view codes;
  std::u32string_view sharedLetters;
  std::u32string_view additionalLetters;
  /// Pairs of a letter and the key that has it as a long press on the language's compact layouts.
  std::u32string_view longPressPairs = {};
};

/// Checked against the main exemplar characters of the Unicode CLDR.
constexpr auto kLanguageAlphabets = std::to_array<LanguageAlphabet>({
    {"af", kLatinLetters, U"áâèéêëîïôöû"},
    {"az", kLatinLetters, U"çöüğışə"},
    {"bs hr sr", kLatinLetters, U"ćčđšž"},
    {"ca", kLatinLetters, U"àçèéíïòóúü"},
    {"cs", kLatinLetters, U"áéíóúýčďěňřšťůž"},
    {"da", kLatinLetters, U"åæø"},
    {"de", kLatinLetters, U"äöüß"},
    {"eo", kLatinLetters, U"ĉĝĥĵŝŭ"},
    {"es", kLatinLetters, U"áéíñóúü"},
    {"et", kLatinLetters, U"äõöüšž"},
    {"eu", kLatinLetters, U"çñ"},
    {"fi", kLatinLetters, U"äåöšž"},
    {"fil tl", kLatinLetters, U"ñ"},
    {"fo", kLatinLetters, U"áæíðóøúý"},
    {"fr", kLatinLetters, U"àâæçéèêëîïôœùûüÿ"},
    {"ga", kLatinLetters, U"áéíóú"},
    {"gl", kLatinLetters, U"áéíïñóúü"},
    {"hu", kLatinLetters, U"áéíóöúüőű"},
    {"is", kLatinLetters, U"áæéíðóöúýþ"},
    {"it", kLatinLetters, U"àèéìòóù"},
    {"lt", kLatinLetters, U"ąčėęįšūųž"},
    {"lv", kLatinLetters, U"āčēģīķļņšūž"},
    {"mt", kLatinLetters, U"àèìòùċġħż"},
    {"nb nn no", kLatinLetters, U"åæøàéòóô"},
    {"nl", kLatinLetters, U"áäéëíïóöúü"},
    {"pl", kLatinLetters, U"óąćęłńśźż"},
    {"pt", kLatinLetters, U"àáâãçéêíòóôõú"},
    {"ro", kLatinLetters, U"âîășț"},
    {"sk", kLatinLetters, U"áäéíóôúýčďĺľňŕšťž"},
    {"sl", kLatinLetters, U"čšž"},
    {"sq", kLatinLetters, U"çë"},
    {"sv", kLatinLetters, U"äåöàé"},
    {"tr", kLatinLetters, U"çöüğış"},
    {"ru", kRussianLetters, U""},
    {"cv", kRussianLetters, U"ҫӑӗӳ"},
    {"kk", kRussianLetters, U"іғқңүұһәө"},
    {"ky", kRussianLetters, U"ңүө"},
    {"mn", kRussianLetters, U"үө"},
    {"tt", kRussianLetters, U"җңүһәө"},
    {"be", kCyrillicLetters, U"йыьэюяёіў"},
    {"bg", kCyrillicLetters, U"ийщъьюя"},
    {"mk", kCyrillicLetters, U"иѓѕјљњќџ"},
    {"sr", kCyrillicLetters, U"иђјљњћџ"},
    {"tg", kCyrillicLetters, U"ийъэюяёғқҳҷӣӯ"},
    {"uk", kCyrillicLetters, U"ийщьюяєіїґ"},
    {"el", U"αβγδεζηθικλμνξοπρστυφχψω", U"ςάέήίόύώϊϋΐΰ"},
    {"ar", kArabicLetters, U"كيآأإؤئةى"},
    {"fa", kArabicLetters, U"پچژکگیآأؤئة", U"ضصظطثسپبژز"},
    {"ur", kArabicLetters, U"پچژکگیآؤئٹڈڑںھہے", U"صسضجثچخکذززذظطغگھحڈدٹتڑرژشںنہههہئء"},
    {"hi", U"कखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह", U"अआइईउऊऋएऐऑओऔािीुूृॅेैॉोौ",
     U"खकघगछचझजठटढडथतधदफपभबङनञनणनशसषसऋरृरडटढटअ्ीिईिूुऊुैेऐेौोऔोॅेॅए"},
});

/// Pairs of a letter without a Unicode base letter and the similar letter whose key it is added to.
constexpr std::u32string_view kSimilarLetterPairs = U"þtəeŋnәағгқкңнөоүуұуһэіыҗжҳхҷчҫсىي";

std::optional<std::size_t> findKeyIndex(std::span<const Key> keys, char32_t letter) {
  const auto found =
      std::ranges::find_if(keys, [&](const Key& key) { return key.letters.contains(letter); });
  return found == keys.end() ? std::nullopt : std::optional<std::size_t>(found - keys.begin());
}

std::optional<std::size_t> findBaseKeyIndex(std::span<const Key> keys, char32_t letter,
                                            const LanguageAlphabet& alphabet,
                                            const Unicode& unicode) {
  std::u32string bases;
  const auto appendPairedLetters = [&](std::u32string_view pairs) {
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
      if (pairs[i] == letter) bases += pairs[i + 1];
    }
  };
  // A vowel and its sign share a key.
  if (indic::getVowelLetter(letter) != 0 || indic::getVowelSign(letter) != 0)
    bases = getSubstituteLetters(letter);
  appendPairedLetters(alphabet.longPressPairs);
  bases += {getBaseLetters(letter, unicode)[0],
            toCodePoints(unicode.decompose(toUtf8({&letter, 1})))[0]};
  appendPairedLetters(kSimilarLetterPairs);
  for (const char32_t base : bases) {
    if (const auto index = findKeyIndex(keys, base)) return index;
  }
  return std::nullopt;
}

std::u32string findLettersWithoutKey(std::span<const Key> keys, const LanguageAlphabet& alphabet) {
  std::u32string missing =
      std::u32string(alphabet.sharedLetters).append(alphabet.additionalLetters);
  // Few Latin alphabets use all of a to z.
  std::erase_if(missing,
                [&](char32_t letter) { return letter < 0x80 || findKeyIndex(keys, letter); });
  return missing;
}

bool matchesScript(std::span<const Key> keys, const LanguageAlphabet& alphabet) {
  const auto hasKey = [&](char32_t letter) { return findKeyIndex(keys, letter).has_value(); };
  return 2 * std::ranges::count_if(alphabet.sharedLetters, hasKey) >
         std::ssize(alphabet.sharedLetters);
}

const LanguageAlphabet* findAlphabet(std::span<const Key> keys, std::string_view languageCode) {
  const auto found = std::ranges::find_if(kLanguageAlphabets, [&](const LanguageAlphabet& entry) {
    return std::ranges::contains(splitTokens(entry.codes), languageCode) &&
           matchesScript(keys, entry);
  });
  return found == kLanguageAlphabets.end() ? nullptr : &*found;
}

/// Returns the alphabet that contains every key's label and has the minimum number of missing
/// letters, all of which have a base key. Latin alphabets are skipped, because too many languages
/// share one layout.
const LanguageAlphabet* inferAlphabet(std::span<const Key> keys, const Unicode& unicode) {
  const LanguageAlphabet* best = nullptr;
  std::size_t minMissingCount = 0;
  for (const LanguageAlphabet& alphabet : kLanguageAlphabets) {
    const auto isInAlphabet = [&](const Key& key) {
      const char32_t label = key.letters.front();
      return isOptionalLetter(label) || isSkippableMark(label) ||
             alphabet.sharedLetters.contains(label) || alphabet.additionalLetters.contains(label);
    };
    if (alphabet.sharedLetters == kLatinLetters || !std::ranges::all_of(keys, isInAlphabet))
      continue;
    const std::u32string missing = findLettersWithoutKey(keys, alphabet);
    const auto hasBaseKey = [&](char32_t letter) {
      return findBaseKeyIndex(keys, letter, alphabet, unicode).has_value();
    };
    if ((best == nullptr || missing.size() < minMissingCount) &&
        std::ranges::all_of(missing, hasBaseKey)) {
      best = &alphabet;
      minMissingCount = missing.size();
    }
  }
  return best;
}

}  // namespace

std::string getLanguageCode(std::string_view tag) {
  return toAsciiLowerCase(stripRegionSubtag(tag));
}

void addLanguageLetters(std::span<Key> keys, std::span<const ParsedKey* const> sources,
                        std::string_view language, const Unicode& unicode,
                        std::vector<std::string>& notes) {
  std::string languageCode = getLanguageCode(language);
  const LanguageAlphabet* alphabet =
      languageCode.empty() ? inferAlphabet(keys, unicode) : findAlphabet(keys, languageCode);
  if (alphabet == nullptr) return;
  if (languageCode.empty()) languageCode = alphabet->codes;

  std::u32string added;
  std::u32string unavailable;
  for (const char32_t letter : findLettersWithoutKey(keys, *alphabet)) {
    const auto reserved = std::ranges::find_if(sources, [&](const ParsedKey* source) {
      return std::ranges::contains(source->binding.languageExtras, toUtf8({&letter, 1}));
    });
    const auto index = reserved != sources.end()
                           ? std::optional<std::size_t>(reserved - sources.begin())
                           : findBaseKeyIndex(keys, letter, *alphabet, unicode);
    if (index && keys[*index].letters.size() <= limits::kMaxWordLength) {
      keys[*index].letters += letter;
      added += letter;
    } else {
      unavailable += letter;
    }
  }
  addListNote(
      notes,
      fmt::format("Letters of the language \"{}\"{} are not in the file, and were added to "
                  "related keys",
                  languageCode, language.empty() ? ", which was inferred from the keys," : ""),
      added);
  addListNote(notes, fmt::format("Letters of the language \"{}\" have no key", languageCode),
              unavailable);
}

}  // namespace anyswipe
