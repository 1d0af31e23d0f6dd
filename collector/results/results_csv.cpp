#include "collector/results/results_csv.h"

#include <fmt/format.h>

#include "core/text/letters.h"

namespace anyswipe::collector {
namespace {

/// Includes the full-width forms, which some locales of Excel accept.
constexpr std::u32string_view kFormulaPrefixes = U"=+-@＝＋－＠";

/// Puts an apostrophe before a formula prefix at the start of the cell. It also does so after a
/// semicolon, which is the separator in many locales. `text` has no control characters.
std::string escapeCell(std::string_view text) {
  std::u32string cell;
  bool isAtCellStart = true;
  for (const char32_t character : toCodePoints(text)) {
    if (isAtCellStart && kFormulaPrefixes.contains(character)) cell += U'\'';
    if (character == U'"') cell += U'"';
    cell += character;
    isAtCellStart =
        character == U';' || (isAtCellStart && (character == U' ' || character == U'"'));
  }
  return text.find_first_of(",;\"") == std::string_view::npos ? toUtf8(cell)
                                                              : '"' + toUtf8(cell) + '"';
}

std::string formatPhraseCells(const PhraseResults& phrases) {
  std::string cells = fmt::format("{},{}", phrases.means.phraseCount(), phrases.flaggedCount);
  const EntryMetrics means = phrases.means.computeMeans();
  for (std::size_t i = 0; i < means.size(); ++i) {
    cells += means[i] ? fmt::format(",{:.{}f}", *means[i], i == kWordsPerMinute ? 3 : 5) : ",";
  }
  return cells;
}

}  // namespace

std::string formatResultsCsv(std::span<const StudyResults> studies, bool hasRowPerBlock) {
  std::string csv =
      fmt::format("participant,condition,{}layout,language,order,position,phrases,flagged_phrases",
                  hasRowPerBlock ? "block," : "");
  for (const char* name : kEntryMetricNames) (csv += ',') += name;
  csv += ",task,design\n";

  for (const StudyResults& study : studies) {
    for (const ParticipantResults& participant : study.participants) {
      for (const auto& [conditionIndex, results] : participant.conditions) {
        const Condition& condition = study.design->conditions[conditionIndex];
        const auto appendRow = [&](std::string_view blockCell, const PhraseResults& phrases) {
          csv += fmt::format(
              "{},{},{}{},{},{},{},{},{},{}\n", participant.publicId, escapeCell(condition.name),
              blockCell, escapeCell(condition.layoutName), escapeCell(condition.language),
              participant.orderIndex + 1, results.position + 1, formatPhraseCells(phrases),
              study.design->getTaskName(), study.designId);
        };
        if (!hasRowPerBlock) {
          appendRow("", results.total);
          continue;
        }
        for (const auto& [blockIndex, phrases] : results.blocks) {
          appendRow(fmt::format("{},", blockIndex), phrases);
        }
      }
    }
  }
  return csv;
}

}  // namespace anyswipe::collector
