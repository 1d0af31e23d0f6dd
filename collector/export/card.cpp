#include "collector/export/card.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text/plain_text.h"
#include "core/text/tokens.h"

namespace anyswipe::collector {
namespace {

/// The Hub rejects a card whose license is not on its list. These are the list's data licenses.
constexpr std::string_view kHubLicenses =
    " apache-2.0 mit cc0-1.0 cc-by-3.0 cc-by-4.0 cc-by-sa-3.0 cc-by-sa-4.0 cc-by-nc-4.0"
    " cc-by-nd-4.0 cc-by-nc-nd-4.0 cc-by-nc-sa-4.0 cdla-permissive-1.0 cdla-permissive-2.0"
    " cdla-sharing-1.0 odbl odc-by pddl unlicense ";

/// Without these, the datasets loader would infer each type from the first rows.
constexpr std::string_view kFeatures = R"(  features:
  - {name: id, dtype: int64}
  - {name: session, dtype: string}
  - {name: timestamp, dtype: int64}
  - {name: word, dtype: string}
  - {name: canvas_width, dtype: float64}
  - {name: canvas_height, dtype: float64}
  - {name: orientation, dtype: string}
  - name: data
    list:
    - {name: x, dtype: float64}
    - {name: "y", dtype: float64}
    - {name: t, dtype: int64}
  - {name: sentence, dtype: string}
  - {name: word_idx, dtype: int64}
  - {name: language, dtype: string}
  - {name: dual_finger, dtype: int64}
  - {name: layout, dtype: string}
  - {name: distance, dtype: float64}
)";

constexpr std::string_view kTrialFeatures = R"(  features:
  - {name: participant, dtype: string}
  - {name: session, dtype: string}
  - {name: design, dtype: string}
  - {name: task, dtype: string}
  - {name: condition, dtype: string}
  - {name: order, dtype: int64}
  - {name: position, dtype: int64}
  - {name: block, dtype: int64}
  - {name: trial, dtype: int64}
  - {name: counted, dtype: bool}
  - {name: restarts, dtype: int64}
  - {name: presented, dtype: string}
  - {name: transcribed, dtype: string}
  - {name: corrected_error_rate, dtype: float64}
  - {name: uncorrected_error_rate, dtype: float64}
  - {name: words_per_minute, dtype: float64}
  - name: events
    list:
    - {name: type, dtype: string}
    - {name: start, dtype: int64}
    - {name: t, dtype: int64}
    - {name: text, dtype: string}
    - {name: candidates, list: string}
    - {name: row, dtype: int64}
    - name: data
      list:
      - {name: x, dtype: float64}
      - {name: "y", dtype: float64}
      - {name: t, dtype: int64}
)";

constexpr std::string_view kLinkedSessionsSection = R"(
## Study of layouts

Some sessions are from a study with conditions. Its consent says that a participant's sessions are
linked: they share a random `participant` id in `metadata/sessions.jsonl`. The config `trials`, in
`metadata/trials.jsonl`, has each phrase's text, speed, error rates and input events. Block 0 is
practice. An event's `row` is the `id` of its swipe. In a transcription task, a row's `word` is
inferred from the text typed before it, so check its `distance`. `counted` is false for a phrase
that is not in the study's results: practice, a skipped phrase or a repetition.
)";

constexpr std::string_view kFields = R"(
## Files

| file | holds |
|---|---|
| `train.jsonl`, `dev.jsonl`, `test.jsonl` | a swiped word to a line. No donor is in two, and none moves between exports |
| `layouts/` | each layout's keys, as centres and half sizes |
| `metadata/sessions.jsonl` | each session's device, board, answers, consent and licence |
| `metadata/withdrawn.jsonl` | the sessions that were withdrawn or have expired |

## Fields

| field | meaning |
|---|---|
| `id`, `session` | the row's and the session's ids, which are the same in every export |
| `word`, `sentence`, `word_idx` | the word asked for, its prompt, and its place there from 0 |
| `data` | every pointer sample: `x` and `y` from 0 to 1 across the board from its top left, `t` in milliseconds |
| `timestamp` | when the swipe was saved, on the clock of `t` |
| `canvas_width`, `canvas_height` | the board in CSS pixels, to the nearest 10 |
| `orientation` | the screen's |
| `language`, `layout` | the prompt's language, and the name of a file in `layouts/` |
| `dual_finger` | always 0 |
| `distance` | from the swipe to its word's keys, in hundredths of a key pitch. It is not FUTO's formula |

## Personal data

The data is pseudonymous: how a person swipes may identify them. Each session's clock is shifted by a
secret amount, so intervals are true and dates are not. Donors may withdraw. If you keep an earlier
copy, delete from it the sessions in `metadata/withdrawn.jsonl`.
)";

/// Escapes Markdown and HTML syntax, and replaces control characters such as newlines with spaces.
std::string escapeMarkdown(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&') {
      escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
    } else if (std::iscntrl(static_cast<unsigned char>(c)) != 0) {
      escaped += ' ';
    } else {
      if (std::string_view("\\`*_[]|#~${}").contains(c)) escaped += '\\';
      escaped += c;
    }
  }
  return escaped;
}

std::string escapeField(const Json& consent, const char* field) {
  const Json value = consent.value(field, Json(""));
  return escapeMarkdown(value.is_string() ? value.get<std::string>() : value.dump());
}

std::string toHubLicenseId(const std::string& license) {
  std::string id = toAsciiLowerCase(license);
  std::ranges::replace(id, ' ', '-');
  if (id == "cc0") return "cc0-1.0";
  if (id == "odbl-1.0" || id == "odc-by-1.0" || id == "pddl-1.0") id.resize(id.size() - 4);
  return kHubLicenses.contains(' ' + id + ' ') ? id : "other";
}

/// Returns the YAML front matter. It contains no operator-supplied text, so it needs no escaping.
std::string writeFrontMatter(const ExportSummary& summary) {
  std::set<std::string> licenses;
  for (const auto& [version, consent] : summary.consents) {
    licenses.insert(toHubLicenseId(consent["licence"]));
  }
  std::set<std::string> languages;
  for (const auto& [group, rowCount] : summary.groupRowCounts) {
    const std::string code = toAsciiLowerCase(stripRegionSubtag(group.first));
    if (code.size() == 2 || code.size() == 3) languages.insert(code);
  }

  std::string text = "---\npretty_name: Donated swipes\n";
  if (summary.getTotalRowCount() == 0) return text + "---\n";
  // As JSON, so that Norwegian's "no" is not read as false.
  text += fmt::format("license: {}\nlanguage: {}\n",
                      (licenses.size() == 1 ? Json(*licenses.begin()) : Json(licenses)).dump(),
                      Json(languages).dump());
  text += "configs:\n- config_name: default\n  data_files:\n";
  for (std::size_t i = 0; i < kSplits.size(); ++i) {
    // The loader fails on an empty split.
    if (summary.rowCounts[i] == 0) continue;
    text += fmt::format("  - split: {}\n    path: {}\n", kSplits[i].name, kSplits[i].file);
  }
  if (!summary.hasLinkedSessions) return fmt::format("{}dataset_info:\n{}---\n", text, kFeatures);
  return fmt::format(
      "{}- config_name: trials\n  data_files: {}\n"
      "dataset_info:\n- config_name: default\n{}- config_name: trials\n{}---\n",
      text, kTrialsFile, kFeatures, kTrialFeatures);
}

std::string writeContents(const ExportSummary& summary) {
  std::string text = fmt::format(
      "\n# Donated swipes\n\nWords swiped on on-screen keyboards, collected with Anyswipe, in the "
      "format of swipe.futo.org's config 5.\n\n"
      "| swipes | train | validation | test | sessions | donors | withdrawn or expired sessions |\n"
      "|---|---|---|---|---|---|---|\n| {} | {} | {} | {} | {} | {} | {} |\n\n"
      "| language | layout | swipes |\n|---|---|---|\n",
      summary.getTotalRowCount(), summary.rowCounts[0], summary.rowCounts[1], summary.rowCounts[2],
      summary.sessionCount, summary.donorCount, summary.erasedSessionCount);
  for (const auto& [group, rowCount] : summary.groupRowCounts) {
    text += fmt::format("| {} | {} | {} |\n", escapeMarkdown(group.first),
                        escapeMarkdown(group.second), rowCount);
  }
  if (summary.flaggedSessionCount > 0) {
    text += fmt::format(
        "\nSessions included although they look replayed or impossible: {}. Each has a `flag` in "
        "`metadata/sessions.jsonl`.\n",
        summary.flaggedSessionCount);
  }
  return text;
}

std::string writeLicenses(const ExportSummary& summary) {
  std::string text =
      "\n## Consent and licences\n\nA session's swipes are under the licence that its donor agreed "
      "to.\n\n| consent | licence | operator | contact | purpose | minimum age | days kept |\n"
      "|---|---|---|---|---|---|---|\n";
  for (const auto& [version, consent] : summary.consents) {
    text += fmt::format(
        "| `{}`{} | {} | {} | {} | {} | {} | {} |\n", version.substr(0, 12),
        isTrialConsent(consent) ? " (a trial)" : "", escapeField(consent, "licence"),
        escapeField(consent, "operator"), escapeField(consent, "contact"),
        escapeField(consent, "purpose"), escapeField(consent, "minimum_age"),
        consent.value("retention_days", Json()).is_null() ? "no limit"
                                                          : escapeField(consent, "retention_days"));
  }
  text +=
      "\nThe texts in `word` and `sentence` keep the licences of their sources.\n\n"
      "| language | source of prompts | licence |\n|---|---|---|\n";
  for (const auto& [language, source, license] : summary.sources) {
    text += fmt::format("| {} | {} | {} |\n", escapeMarkdown(language), escapeMarkdown(source),
                        escapeMarkdown(license));
  }
  return text;
}

/// Whether it is a row of counts from writeContents, or the heading of the first, whose wording
/// differs between versions.
bool isCountRow(std::string_view line) {
  if (line.starts_with("| swipes | train |")) return true;
  const auto cells = splitTokens(line, "| ");
  return line.starts_with('|') && !line.starts_with("| `") && !cells.empty() &&
         cells.back().find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

std::string writeCard(const ExportSummary& summary) {
  return writeFrontMatter(summary) + writeContents(summary) +
         writeLicenses(summary).append(kFields).append(
             summary.hasLinkedSessions ? kLinkedSessionsSection : "");
}

bool isUneditedCard(std::string_view oldCard, std::string_view newCard) {
  const auto collectLines = [](std::string_view text) {
    return std::set<std::string_view>(std::from_range, splitLines(text));
  };
  const auto oldLines = collectLines(oldCard);
  const auto newLines = collectLines(newCard);
  // Every card has the lines of an empty one.
  const std::string emptyCard = writeCard({});
  return std::ranges::all_of(
             oldLines,
             [&](std::string_view line) { return newLines.contains(line) || isCountRow(line); }) &&
         std::ranges::all_of(splitLines(emptyCard), [&](std::string_view line) {
           return oldLines.contains(line) || isCountRow(line);
         });
}

}  // namespace anyswipe::collector
