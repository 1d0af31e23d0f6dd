// The intermediate result of every format's parser: keys at the positions where the format's app
// displays them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/layout/layout.h"
#include "core/text/unicode.h"

namespace anyswipe {

/// What a key does. A key with neither `text` nor `action` is a gap.
struct KeyBinding {
  std::string text = {};
  std::string action = {};
  /// The texts that a long press, shift or a flick to a corner inserts.
  std::vector<std::string> extras = {};
  /// Whether an apostrophe on this key is swiped as a letter.
  bool swipesApostrophe = true;
  /// Extras that the app shows only if the language has the letter.
  std::vector<std::string> languageExtras = {};
  /// The name of a function that only the app has, such as "emoji". An import omits such a key.
  std::string unsupportedName = {};

  friend bool operator==(const KeyBinding&, const KeyBinding&) = default;
};

struct ParsedKey {
  KeyBinding binding;
  Vec2 topLeft;
  Vec2 size;
};

/// The x and y axes may have different, arbitrary units.
struct ParsedLayout {
  std::vector<ParsedKey> keys;
  /// The keyboard's width. Zero denotes a physical keyboard, whose axes share one unit and which is
  /// cropped to its letters on both axes.
  float width = 1;
  std::string title;
  std::string language;
  std::vector<std::string> notes;
  /// Whether the app adds the letters of the language that the file lacks.
  bool addsLanguageLetters = false;
  /// Whether an extra such as é stays on its key although its base letter has one. Formats that
  /// are also exported need this for a round trip.
  bool keepsAccentedExtras = false;

  /// Ignores a gap or a key without area. Throws an Error if the key count exceeds the limit.
  void addKey(KeyBinding binding, Vec2 topLeft, Vec2 size);
};

struct ImportedLayout {
  Layout layout;
  /// The name of the detected or requested format.
  std::string format;
  /// Sentences for the user about what was inferred or omitted.
  std::vector<std::string> notes;
};

/// Whether `binding` is swiped: it inserts a single letter or a swipeable apostrophe.
bool isLetterKey(const KeyBinding& binding, const Unicode& unicode);

/// Separates letter keys from function keys, and crops the keyboard to the rows that have letters.
/// Throws an Error if there are too few letter keys.
ImportedLayout buildLayout(ParsedLayout parsed, std::string format, const Unicode& unicode);

}  // namespace anyswipe
