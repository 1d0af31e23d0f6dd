#include "core/layout_tools/formats/futo_keys.h"

#include <algorithm>

#include "core/layout_tools/formats/key_spec.h"
#include "core/text/plain_text.h"
#include "core/text/tokens.h"

namespace anyswipe::futo {
namespace {

constexpr std::string_view kLookupPrefix = "!text/keyspec_";

/// A letter that the app looks up by `name`, according to the language.
struct LanguageLetter {
  std::string_view name;
  std::string_view defaultLetter;
  /// Space-separated pairs of a language code and its letter.
  std::string_view exceptions;
};

constexpr auto kLanguageLetters = std::to_array<LanguageLetter>({
    {"spanish_row2_10", "ñ", "ca ç eo ĵ"},
    {"nordic_row1_11", "å", "et ü"},
    {"nordic_row2_10", "ö", "da æ nb ø no ø nn ø"},
    {"nordic_row2_11", "ä", "da ø nb æ no æ nn æ"},
    {"swiss_row1_11", "ü", "fr è"},
    {"swiss_row2_10", "ö", "fr é"},
    {"swiss_row2_11", "ä", "fr à"},
    {"east_slavic_row1_9", "щ", "be ў"},
    {"east_slavic_row2_2", "ы", "uk і"},
    {"east_slavic_row2_11", "э", "uk є"},
    {"east_slavic_row3_5", "и", "be і"},
    {"south_slavic_row1_6", "з", "mk ѕ"},
    {"south_slavic_row2_11", "ћ", "mk ќ"},
    {"south_slavic_row3_1", "ѕ", "mk з"},
    {"south_slavic_row3_8", "ђ", "mk ѓ"},
    {"comma", ",", ""},
    {"period", ".", ""},
    {"q", "q", "eo ŝ"},
    {"w", "w", "eo ĝ"},
    {"x", "x", "eo ĉ"},
    {"y", "y", "eo ŭ"},
    {"left_parenthesis", "(", ""},
    {"right_parenthesis", ")", ""},
    {"left_square_bracket", "[", ""},
    {"right_square_bracket", "]", ""},
    {"left_curly_bracket", "{", ""},
    {"right_curly_bracket", "}", ""},
    {"less_than", "<", ""},
    {"greater_than", ">", ""},
    {"currency", "$", ""},
});

/// The entries of kLanguageLetters that also apply to a plain key with their default letter.
constexpr auto kShortcutNames =
    std::to_array<std::string_view>({"q", "w", "x", "y", "east_slavic_row1_9", "east_slavic_row2_2",
                                     "east_slavic_row2_11", "east_slavic_row3_5"});

constexpr auto kCurrencyKeys = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"$currency1", "£"}, {"$currency2", "¢"}, {"$currency3", "€"}, {"$currency4", "¥"}});

std::string_view resolveLetter(const LanguageLetter& letter, std::string_view language) {
  const std::vector<std::string_view> pairs = splitTokens(letter.exceptions, " ");
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    if (pairs[i] == language) return pairs[i + 1];
  }
  return letter.defaultLetter;
}

std::optional<bool> readBoolean(const Node& map, std::string_view field) {
  const std::string value = toAsciiLowerCase(map.getText(field));
  if (value.empty()) return std::nullopt;
  if (value != "true" && value != "false") {
    map.find(field)->throwError(quoteForMessage(field) + " must be true or false, but is " +
                                quoteForMessage(map.getText(field)));
  }
  return value == "true";
}

struct FunctionType {
  std::string_view type;
  std::string_view action;
  std::optional<std::size_t> width;
  bool isAnchored;
};

constexpr auto kFunctionTypes = std::to_array<FunctionType>({
    {"shift", "shift", kFunctional, true},
    {"delete", "backspace", kFunctional, true},
    {"enter", "enter", kFunctional, true},
    {"symbols", "symbols", kFunctional, true},
    {"alphabet", "symbols", kFunctional, true},
    {"space", "space", kGrow, false},
    {"period", "period", {}, false},
    {"alt", "", kFunctional, true},
    {"alt0", "", kFunctional, true},
    {"alt1", "", kFunctional, true},
    {"alt2", "", kFunctional, true},
    {"action", "", {}, true},
    {"number", "", {}, false},
    {"zwnj", "", {}, false},
    {"gap", "", {}, false},
});

}  // namespace

std::size_t parseWidthName(std::string_view name, const Node& node) {
  const auto found = std::ranges::find(kWidthNames, name);
  if (found == kWidthNames.end()) {
    node.throwError("there is no width " + quoteForMessage(name) +
                    ": write Regular, FunctionalKey, Grow, or Custom1 to Custom4");
  }
  return found - kWidthNames.begin();
}

Attributes Attributes::read(const Node& owner) {
  const Node* map = owner.find("attributes");
  Attributes attributes;
  if (map == nullptr || (map->isScalar() && map->text.empty())) return attributes;
  if (!map->isMap()) map->throwError("\"attributes\" must be a map, such as {width: Grow}");
  if (const Node* width = map->find("width"))
    attributes.width = parseWidthName(width->text, *width);
  attributes.anchored = readBoolean(*map, "anchored");
  attributes.useKeySpecShortcut = readBoolean(*map, "useKeySpecShortcut");
  attributes.rowSpan = map->getNumber("rowSpan");
  return attributes;
}

Attributes Attributes::inheritFrom(const Attributes& parent) const {
  return {width ? width : parent.width, anchored ? anchored : parent.anchored,
          rowSpan ? rowSpan : parent.rowSpan,
          useKeySpecShortcut ? useKeySpecShortcut : parent.useKeySpecShortcut};
}

void KeyReader::applyShortcut(KeyDefinition& key) {
  if (!key.hasPlainSpec || !key.attributes.useKeySpecShortcut.value_or(true)) return;
  const auto found = std::ranges::find_if(kLanguageLetters, [&](const LanguageLetter& letter) {
    return letter.defaultLetter == key.binding.text &&
           std::ranges::contains(kShortcutNames, letter.name);
  });
  if (found == kLanguageLetters.end()) return;
  key.binding.text = resolveLetter(*found, language_);
  dependsOnLanguage_ |= key.binding.text != found->defaultLetter;
}

std::optional<KeyDefinition> KeyReader::read(const Node& key) {
  if (key.isList()) {
    if (key.children.empty())
      key.throwError("this key is an empty list: put its letter first in it");
    std::optional<KeyDefinition> first = read(key.children.front());
    if (first) addExtras(first->binding, std::span(key.children).subspan(1));
    return first;
  }
  if (key.isMap()) {
    if (key.find("type") == nullptr) {
      key.throwError(
          "a key written as a map needs a \"type\", as in {type: base, spec: a}. If this was "
          "meant to start a row, line it up with the other rows");
    }
    return readTypedKey(key.getText("type"), key);
  }
  const bool isName = key.text.size() > 1 && key.text[0] == '$' && key.text[1] >= 'a' &&
                      key.text[1] <= 'z' && !key.text.starts_with("$currency");
  return isName ? readTypedKey(std::string_view(key.text).substr(1), key)
                : readBaseKey(key.text, key);
}

std::optional<KeyDefinition> KeyReader::readTypedKey(std::string_view type, const Node& key) {
  if (type == "base") {
    if (key.find("spec") == nullptr)
      key.throwError("a base key needs a \"spec\": the letter it types");
    return readBaseKey(key.getText("spec"), key);
  }
  if (type == "case") return readCaseKey(key);
  if (type == "flick") {
    key.throwError(
        "the layout cannot be swiped: it has flick keys, whose letter depends on the "
        "direction in which the finger leaves them");
  }
  if (type == "optionalzwnj" && hasZwnjKey_) return readTypedKey("zwnj", key);
  if (type == "contextual" || type == "optionalzwnj" || type == "actionKeySelect") {
    const Node* visibleKey = key.find(type == "actionKeySelect" ? "enabled" : "fallbackKey");
    return visibleKey == nullptr ? std::nullopt : read(*visibleKey);
  }
  const auto found = std::ranges::find(kFunctionTypes, type, &FunctionType::type);
  if (found == kFunctionTypes.end()) {
    key.throwError("there is no kind of key called " + quoteForMessage(type) +
                   ": the usual ones are base, case, gap, shift, delete, space, enter and symbols");
  }
  const Attributes defaults{found->width, found->isAnchored ? std::optional(true) : std::nullopt};
  KeyBinding binding{.action = std::string(found->action)};
  if (binding.action.empty() && type != "gap") binding.unsupportedName = type;
  return KeyDefinition{std::move(binding), Attributes::read(key).inheritFrom(defaults)};
}

KeyDefinition KeyReader::readBaseKey(std::string_view spec, const Node& key) {
  KeyBinding binding = readKeySpec(spec);
  for (const auto& [name, symbol] : kCurrencyKeys) {
    if (spec == name) binding.text = symbol;
  }
  if (spec.starts_with(kLookupPrefix) && !spec.contains('|')) {
    const auto found = std::ranges::find(kLanguageLetters, spec.substr(kLookupPrefix.size()),
                                         &LanguageLetter::name);
    if (found != kLanguageLetters.end()) {
      binding = {.text = std::string(resolveLetter(*found, language_))};
      dependsOnLanguage_ |= !found->exceptions.empty();
    }
  }
  if (const auto code = key.getNumber("code")) binding = makeCodePointBinding(std::lround(*code));
  binding.swipesApostrophe = key.find("swipeLetter") != nullptr;

  if (const Node* moreKeys = key.find("moreKeys")) {
    for (const std::string_view extra : splitTokens(moreKeys->text, ",")) {
      binding.extras.push_back(readKeySpec(extra).text);
    }
    addExtras(binding, moreKeys->children);
  }
  const bool hasPlainSpec = binding.text == spec && key.find("code") == nullptr;
  return {std::move(binding), Attributes::read(key), hasPlainSpec};
}

KeyDefinition KeyReader::readCaseKey(const Node& key) {
  const Node* normal = key.find("normal");
  if (normal == nullptr) key.throwError("a case key needs \"normal\": the key without shift");
  KeyDefinition definition = read(*normal).value_or(KeyDefinition());
  if (const std::string_view letter = key.getText("swipeLetter"); !letter.empty()) {
    definition.binding.text = letter;
    definition.binding.swipesApostrophe = true;
    definition.hasPlainSpec = false;
  }
  for (const std::string_view state : {"shifted", "shiftedManually", "shiftLocked"}) {
    if (const Node* shifted = key.find(state)) addExtras(definition.binding, {shifted, 1});
  }
  return definition;
}

void KeyReader::addExtras(KeyBinding& binding, std::span<const Node> keys) {
  for (const Node& key : keys) {
    // A long-press list contains only key specs, so "$x" in it is not a function key.
    const KeyBinding extra =
        key.isScalar() ? readKeySpec(key.text) : read(key).value_or(KeyDefinition()).binding;
    binding.extras.push_back(extra.text);
    binding.extras.insert(binding.extras.end(), extra.extras.begin(), extra.extras.end());
  }
}

}  // namespace anyswipe::futo
