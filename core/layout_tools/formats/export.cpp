#include "core/layout_tools/formats/export.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/base/error.h"
#include "core/layout/layout_json.h"
#include "core/layout_tools/formats/grid.h"
#include "core/layout_tools/formats/layout_difference.h"
#include "core/layout_tools/formats/notes.h"
#include "core/layout_tools/formats/writers.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxFutoLetterKeyCount = 64;
/// As a fraction of the keyboard's height.
constexpr float kMinNotedMargin = 0.05F;

bool hasVerticalMargin(const Layout& layout) {
  float top = 1;
  float bottom = 0;
  for (const auto& [rect, cell] : listCells(layout)) {
    top = std::min(top, rect.center.y - rect.halfSize.y);
    bottom = std::max(bottom, rect.center.y + rect.halfSize.y);
  }
  return std::max(top, 1 - bottom) > kMinNotedMargin;
}

/// Appends notes about what the file stores correctly but the app treats differently.
void addAppNotes(std::vector<std::string>& notes, const Layout& layout, const WrittenLayout& file,
                 std::string_view app) {
  std::u32string labels;
  std::u32string repeated;
  std::u32string secondaryLetters;
  for (const Key& key : layout.keys()) {
    (labels.contains(key.letters[0]) ? repeated : labels) += key.letters[0];
    secondaryLetters += key.letters.substr(1);
  }
  addListNote(notes, fmt::format("{} may swipe a repeated letter on only one of its keys", app),
              repeated);
  addListNote(notes, "A key's further letters become long presses", secondaryLetters);
  if (file.hasAddedBottomRow &&
      std::ranges::contains(layout.info().functionKeys, "space", &FunctionKey::action)) {
    notes.push_back(fmt::format("{} gets its usual bottom row too, below these keys.", app));
  }
  if (layout.info().aspect || hasVerticalMargin(layout)) {
    notes.push_back(fmt::format("{} sets the board's height and vertical margins itself.", app));
  }
}

struct Writer {
  WrittenLayout (*write)(const Layout&);
  std::string_view extension;
};

struct ExportCandidate {
  WrittenLayout file;
  std::string_view extension;
  LayoutDifference difference;
};

/// Writes `layout` with both writers and imports each result. Returns the plain form, which is
/// easier to read and edit, unless it differs more from `layout` than the exact form does.
ExportedLayout exportForApp(std::string_view app, Writer plain, Writer exact, const Layout& layout,
                            FormatServices services) {
  std::optional<ExportCandidate> best;
  std::string firstError;
  bool isExactRejected = false;
  for (const Writer& writer : {exact, plain}) {
    try {
      WrittenLayout file = writer.write(layout);
      LayoutDifference difference =
          compareLayouts(layout, importLayout(file.text, services).layout);
      if (best && !difference.isNoWorseThan(best->difference)) continue;
      best = {std::move(file), writer.extension, std::move(difference)};
    } catch (const Error& error) {
      if (firstError.empty()) firstError = error.what();
      isExactRejected |= writer.write == exact.write;
    }
  }
  if (!best) throw Error(fmt::format("{} cannot hold this layout: {}", app, firstError));
  std::vector<std::string> notes = best->difference.formatNotes(app);
  if (isExactRejected && !notes.empty()) {
    notes.push_back(fmt::format("Widths and gaps are left out, as with them {}.", firstError));
  }
  addAppNotes(notes, layout, best->file, app);
  return {std::move(best->file.text), std::string(best->extension), std::move(notes)};
}

}  // namespace

ExportedLayout exportLayout(const Layout& layout, std::string_view format,
                            FormatServices services) {
  if (format == "json") return {writeLayoutJson(layout), ".json", {}};
  if (format == "svg") return {writeSvg(layout), ".svg", {"A picture cannot be imported again."}};
  if (format == "futo" || format == "yaml" || format == "futo-yaml") {
    ExportedLayout file = exportForApp("FUTO Keyboard", {writePlainFuto, ".yaml"},
                                       {writeExactFuto, ".yaml"}, layout, services);
    if (layout.keys().size() > kMaxFutoLetterKeyCount) {
      file.notes.push_back(
          fmt::format("FUTO Keyboard swipes on {} letters at most.", kMaxFutoLetterKeyCount));
    }
    return file;
  }
  if (format == "heliboard") {
    ExportedLayout file = exportForApp("HeliBoard", {writeHeliBoardText, ".txt"},
                                       {writeHeliBoardJson, ".json"}, layout, services);
    const LayoutInfo& info = layout.info();
    if (!info.title.empty() || !info.credit.empty() || !info.language.empty()) {
      file.notes.emplace_back("HeliBoard's files hold no title, credit or language.");
    }
    return file;
  }
  throw Error("unknown export format " + quoteForMessage(format) +
              ": expected json, futo, heliboard or svg");
}

}  // namespace anyswipe
