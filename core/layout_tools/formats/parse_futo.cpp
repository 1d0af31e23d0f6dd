// Parses FUTO Keyboard's YAML layouts, and computes key widths as the app does.
#include <algorithm>
#include <limits>

#include "core/base/limits.h"
#include "core/layout_tools/formats/futo_keys.h"
#include "core/layout_tools/formats/language_letters.h"
#include "core/layout_tools/formats/parsers.h"
#include "core/text/tokens.h"

namespace anyswipe {
namespace futo {
namespace {

constexpr float kBottomRegularWidth = 0.1F;
constexpr float kMaxFunctionalWidth = 0.15F;
constexpr float kNumberRowHeight = 0.8F;
/// The letter rows together are this many times as tall as a fixed-height bottom row.
constexpr float kDefaultLetterRowCount = 3;

using Widths = std::array<std::optional<float>, kWidthNames.size()>;

struct Row {
  enum Kind : std::uint8_t { kNumbers, kLetters, kBottom };

  Kind kind = kLetters;
  int line = 0;
  float height = 1;
  /// The number of keys in the file. Keys that the app hides still count toward the regular width.
  std::size_t declaredKeyCount = 0;
  bool isVisible = true;
  std::vector<KeyDefinition> keys;

  [[nodiscard]] float countKeys(std::size_t width) const {
    return static_cast<float>(std::ranges::count(keys, width, [](const KeyDefinition& key) {
      return key.attributes.width.value_or(kRegular);
    }));
  }
};

Node makeScalarNode(std::string text, int line) {
  return {Node::Kind::kScalar, line, {}, std::move(text), {}};
}

Row readRow(const Node& node, const Node& keyboard, KeyReader& reader) {
  constexpr auto kKinds = std::to_array<std::string_view>({"numbers", "letters", "bottom"});
  const auto isKeyList = [&](const Node& field) {
    return std::ranges::contains(kKinds, field.name);
  };
  const auto keyListCount = node.isMap() ? std::ranges::count_if(node.children, isKeyList) : 0;
  if (keyListCount == 0) {
    node.throwError(
        "a row must start with \"letters:\", \"numbers:\" or \"bottom:\", as in "
        "\"- letters: q w e r t y\"");
  }
  if (keyListCount > 1)
    node.throwError("this row has two lists of keys: start the second with its own \"- \"");
  const Node& list = *std::ranges::find_if(node.children, isKeyList);
  if (list.isMap()) {
    list.throwError(
        "the keys must be a list, but are a map: put \"- \" before each key, or write them on "
        "one line with spaces between");
  }

  Row row;
  row.kind = static_cast<Row::Kind>(std::ranges::find(kKinds, list.name) - kKinds.begin());
  row.line = node.line;
  row.height =
      node.getNumber("rowHeight").value_or(row.kind == Row::kNumbers ? kNumberRowHeight : 1);
  if (row.height <= 0) node.throwError("\"rowHeight\" must be above 0");
  row.isVisible =
      node.getText("numRowMode") != "Filler" &&
      (row.kind != Row::kNumbers || keyboard.getText("numberRowMode") == "AlwaysEnabled");
  Attributes parent = Attributes::read(node);
  if (row.kind == Row::kNumbers && node.find("attributes") == nullptr) parent.width = kGrow;
  if (row.kind != Row::kBottom) parent = parent.inheritFrom(Attributes::read(keyboard));

  const auto addKey = [&](const Node& key) {
    if (++row.declaredKeyCount > limits::kMaxLayoutKeyCount) {
      key.throwError("this row has more keys than the limit of " +
                     std::to_string(limits::kMaxLayoutKeyCount));
    }
    if (auto definition = reader.read(key)) {
      definition->attributes = definition->attributes.inheritFrom(parent);
      reader.applyShortcut(*definition);
      row.keys.push_back(std::move(*definition));
    }
  };
  for (const std::string_view key : splitTokens(list.text))
    addKey(makeScalarNode(std::string(key), list.line));
  for (const Node& key : list.children) addKey(key);
  if (row.declaredKeyCount == 0)
    list.throwError("this row has no keys: add some, or remove the row");
  return row;
}

std::vector<Row> readRows(const Node& keyboard, KeyReader& reader) {
  const Node* list = keyboard.find("rows");
  if (list == nullptr)
    keyboard.throwError("there is no \"rows:\". Add it, with a \"- letters:\" for each row");
  if (!list->isList())
    list->throwError("\"rows\" must be a list: put \"- \" before each row's \"letters:\"");
  std::vector<Row> rows;
  std::size_t letterRowCount = 0;
  for (const Node& node : list->children) {
    if (!rows.empty() && rows.back().kind == Row::kBottom) {
      node.throwError("this row comes after the bottom row: move \"bottom:\" to the end");
    }
    rows.push_back(readRow(node, keyboard, reader));
    if (rows.back().kind == Row::kNumbers && rows.size() > 1) {
      node.throwError("the number row must come first");
    }
    if (rows.back().kind == Row::kLetters && ++letterRowCount > kMaxLetterRowCount) {
      node.throwError("FUTO Keyboard takes at most 8 rows of letters");
    }
  }
  if (letterRowCount == 0)
    list->throwError("there is no row of letters: add one, as \"- letters: q w e\"");

  const auto hasShiftOrBackspace = [](const Row& row) {
    return std::ranges::any_of(row.keys, [](const KeyDefinition& key) {
      return key.binding.action == "shift" || key.binding.action == "backspace";
    });
  };
  // In this case the app also adds a bottom row, which has no letters and affects no other row.
  if (Row& last = rows.back();
      last.kind != Row::kBottom && std::ranges::none_of(rows, hasShiftOrBackspace)) {
    last.keys.insert(last.keys.begin(), *reader.read(makeScalarNode("$shift", last.line)));
    last.keys.push_back(*reader.read(makeScalarNode("$delete", last.line)));
    last.declaredKeyCount += 2;
  }
  return rows;
}

/// Computes key widths by the app's rules, as fractions of the keyboard's width.
class WidthRules {
 public:
  WidthRules(const Node& keyboard, std::span<const Row> rows) {
    if (const Node* map = keyboard.find("overrideWidths")) {
      for (const Node& entry : map->children) {
        overrides_[parseWidthName(entry.name, entry)] = map->getNumber(entry.name);
      }
    }
    std::size_t maxKeyCount = 1;
    for (const Row& row : rows) {
      if (row.kind == Row::kLetters) maxKeyCount = std::max(maxKeyCount, row.declaredKeyCount);
    }
    regularWidth_ = overrides_[kRegular].value_or(1 / static_cast<float>(maxKeyCount));

    const float minWidth = keyboard.getNumber("minimumFunctionalKeyWidth").value_or(0.125F);
    const float availableWidth = findMinAvailableWidth(rows).value_or(regularWidth_ / 2);
    functionalWidth_ = std::max(std::min(availableWidth, kMaxFunctionalWidth), minWidth);
    if (keyboard.getText("bottomRowWidthMode") != "Identical") {
      minBottomFunctionalWidth_ =
          keyboard.getNumber("minimumBottomRowFunctionalKeyWidth").value_or(0.15F);
    }
  }

  [[nodiscard]] Widths computeWidths(const Row& row) const {
    Widths widths = overrides_;
    const float minWidth = row.kind == Row::kBottom ? minBottomFunctionalWidth_ : 0;
    widths[kFunctional] = overrides_[kFunctional].value_or(std::max(functionalWidth_, minWidth));
    float remainingWidth = 1 - row.countKeys(kFunctional) * *widths[kFunctional];
    for (std::size_t width = kFirstCustom; width < widths.size(); ++width) {
      if (row.countKeys(width) > 0 && !widths[width]) {
        throwErrorAtLine(row.line, "this row uses the width " + std::string(kWidthNames[width]) +
                                       ": give its size under \"overrideWidths:\"");
      }
      remainingWidth -= row.countKeys(width) * widths[width].value_or(0);
    }
    const bool canShrink =
        row.countKeys(kGrow) == 0 && row.countKeys(kRegular) > 0 && !overrides_[kRegular];
    widths[kRegular] =
        canShrink ? std::min(getRegularWidth(row), remainingWidth / row.countKeys(kRegular))
                  : getRegularWidth(row);
    remainingWidth -= row.countKeys(kRegular) * *widths[kRegular];
    widths[kGrow] =
        overrides_[kGrow].value_or(remainingWidth / std::max(row.countKeys(kGrow), 1.0F));
    return widths;
  }

 private:
  [[nodiscard]] float getRegularWidth(const Row& row) const {
    return row.kind == Row::kBottom ? overrides_[kRegular].value_or(kBottomRegularWidth)
                                    : regularWidth_;
  }

  /// Divides each row's remaining width among its function keys, and returns the minimum result
  /// that is at least half a regular key.
  [[nodiscard]] std::optional<float> findMinAvailableWidth(std::span<const Row> rows) const {
    std::optional<float> minWidth;
    for (const Row& row : rows) {
      if (!row.isVisible || row.countKeys(kFunctional) == 0 || row.countKeys(kGrow) > 0) continue;
      const float width =
          (1 - row.countKeys(kRegular) * getRegularWidth(row)) / row.countKeys(kFunctional);
      // The app's regular keys are slightly narrower, so exactly half a regular width passes.
      if (width > regularWidth_ / 2 - 1e-5F) minWidth = std::min(minWidth.value_or(width), width);
    }
    return minWidth;
  }

  Widths overrides_;
  float regularWidth_ = 0;
  float functionalWidth_ = 0;
  float minBottomFunctionalWidth_ = 0;
};

void layOutRow(const Row& row, const Widths& widths, float top, ParsedLayout& parsed) {
  const auto getKeyWidth = [&](const KeyDefinition& key) {
    return *widths[key.attributes.width.value_or(kRegular)];
  };
  const auto isUnanchored = [](const KeyDefinition& key) {
    return !key.attributes.anchored.value_or(false);
  };
  float remainingWidth = 1;
  for (const KeyDefinition& key : row.keys) remainingWidth -= getKeyWidth(key);

  // The remaining width goes between the anchored keys at either end and the other keys.
  auto first = std::ranges::find_if(row.keys, isUnanchored);
  auto end = std::find_if(row.keys.rbegin(), row.keys.rend(), isUnanchored).base();
  if (first == row.keys.end()) std::swap(first, end);
  const bool isAnchoredLeft = first != row.keys.begin();
  const bool isAnchoredRight = end != row.keys.end();
  const float leftPadding = isAnchoredLeft == isAnchoredRight
                                ? remainingWidth / 2
                                : (isAnchoredLeft ? 0 : remainingWidth);

  float left = 0;
  for (auto key = row.keys.begin(); key != row.keys.end(); ++key) {
    if (key == first) left += leftPadding;
    if (key == end) left += remainingWidth - leftPadding;
    // The app merges adjacent identical keys into one.
    float width = getKeyWidth(*key);
    for (; key + 1 != row.keys.end() && key + 1 != first && key + 1 != end && key[1] == *key;
         ++key) {
      width += getKeyWidth(*key);
    }
    parsed.addKey(key->binding, {left, top},
                  {width, row.height * key->attributes.rowSpan.value_or(1)});
    left += width;
  }
}

}  // namespace
}  // namespace futo

ParsedLayout parseFutoLayout(const Node& keyboard, std::string_view language) {
  using futo::Row;
  if (!keyboard.isMap())
    keyboard.throwError("a FUTO layout starts with \"name:\" and \"rows:\", unindented");
  if (keyboard.getText("imeHint") == "stroke") {
    keyboard.find("imeHint")->throwError(
        "the layout cannot be swiped: its keys are the strokes of "
        "Chinese characters, and not letters");
  }
  for (const Node& field : keyboard.children) {
    if (field.name == "rows" && &field != keyboard.find("rows")) {
      field.throwError("a second list of \"rows\" starts here: put them all in one");
    }
  }
  ParsedLayout parsed;
  parsed.title = keyboard.getText("name");
  parsed.language = language;
  if (const Node* languages = keyboard.find("languages");
      languages != nullptr && language.empty()) {
    const auto codes = splitTokens(
        languages->children.empty() ? languages->text : languages->children[0].text, " ");
    if (!codes.empty()) parsed.language = codes.front();
  }
  parsed.keepsAccentedExtras = true;
  parsed.addsLanguageLetters = futo::Attributes::read(keyboard).useKeySpecShortcut.value_or(true);
  const std::string languageCode = getLanguageCode(parsed.language);
  futo::KeyReader reader(languageCode, keyboard.getText("useZWNJKey") == "true");
  std::vector<Row> rows = futo::readRows(keyboard, reader);
  const futo::WidthRules rules(keyboard, rows);

  const bool isBottomFixed = keyboard.getText("bottomRowHeightMode") != "Flexible";
  float top = 0;
  for (Row& row : rows) {
    if (!row.isVisible) continue;
    if (row.kind == Row::kBottom)
      row.height = isBottomFixed ? top / futo::kDefaultLetterRowCount : 1;
    futo::layOutRow(row, rules.computeWidths(row), top, parsed);
    top += row.height;
  }

  if (reader.dependsOnLanguage() && languageCode.empty()) {
    parsed.notes.emplace_back(
        "Some keys depend on the language. None was given, so they have their default letters.");
  } else if (reader.dependsOnLanguage()) {
    parsed.notes.push_back("Some keys depend on the language, which was taken to be " +
                           quoteForMessage(languageCode) + ".");
  }
  if (keyboard.find("combiners") != nullptr) {
    parsed.notes.emplace_back(
        "The app joins these keys into other characters as you type. Here "
        "a word is swiped only if it is spelled in the keys' own letters.");
  }
  if (keyboard.find("altPages") != nullptr || keyboard.find("subKeyboards") != nullptr) {
    parsed.notes.emplace_back("Only the first page of keys was read.");
  }
  return parsed;
}

}  // namespace anyswipe
