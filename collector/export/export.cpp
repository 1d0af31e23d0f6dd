#include "collector/export/export.h"

#include "collector/base/crypto.h"
#include "collector/base/key_geometry.h"
#include "collector/export/card.h"
#include "collector/export/export_transaction.h"
#include "collector/export/rows.h"
#include "collector/export/trial_lines.h"
#include "collector/store/design_cache.h"
#include "collector/store/participants.h"
#include "collector/store/store.h"
#include "collector/study/layout_names.h"
#include "core/layout/layout_json.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::collector {
namespace {

constexpr const char* kSessionsFile = "metadata/sessions.jsonl";
constexpr const char* kWithdrawnFile = "metadata/withdrawn.jsonl";

/// Writes sessions in the order of their random row ids, so that the order reveals no timing.
class Exporter {
 public:
  Exporter(Database& database, ExportTransaction& transaction, const ExportOptions& options)
      : database_(database), transaction_(transaction), options_(options) {}

  ExportSummary run() {
    // Create the files first, so that a name conflict is reported before the long export.
    for (const char* name : {kCardFile, kSessionsFile, kWithdrawnFile})
      transaction_.append(name, "");
    for (const Split& split : kSplits) transaction_.append(std::string(split.file), "");
    countSessions();
    if (summary_.hasLinkedSessions) transaction_.append(kTrialsFile, "");
    writeSessions();
    writeWithdrawn();
    for (const std::int64_t id : promptSetIds_) {
      const PromptSet set =
          readPromptSet(*database_.queryText("SELECT text FROM documents WHERE id = ?", id));
      summary_.sources.insert({set.language, set.source, set.license});
    }
    summary_.hasCardConflict = transaction_.mergeCard(writeCard(summary_));
    return summary_;
  }

 private:
  void countSessions() {
    Query row = database_.query(
        R"(SELECT sum(swipes), count(*), count(DISTINCT donor), sum(NOT counted),
                  (SELECT count(*) FROM sessions) - count(*), count(participant)
           FROM sessions WHERE counted OR (? AND excluded IS NULL))",
        options_.includeFlagged);
    row.next();
    totalRowCount_ = row.getInteger(0);
    summary_.sessionCount = row.getInteger(1);
    summary_.donorCount = row.getInteger(2);
    summary_.flaggedSessionCount = row.getInteger(3);
    summary_.hasLinkedSessions = row.getInteger(5) > 0;
    summary_.trialSessionCount =
        *database_.queryInteger("SELECT count(*) FROM session_exclusions WHERE as_trial");
    summary_.omittedSessionCount = row.getInteger(4) - summary_.trialSessionCount;
  }

  void writeSessions() {
    for (Query row = database_.query(
             R"(SELECT sessions.id, public_id, language, layout, board_width, board_height,
                       clock_shift, first_row_id, donors.hash, swipes
                FROM sessions CROSS JOIN donors ON donors.id = donor
                WHERE counted OR (? AND excluded IS NULL) ORDER BY first_row_id)",
             options_.includeFlagged);
         row.next();) {
      const ExportedSession session{.rowId = row.getInteger(0),
                                    .publicId = std::string(row.getText(1)),
                                    .language = std::string(row.getText(2)),
                                    .layoutName = writeLayout(row.getInteger(3)),
                                    .boardWidth = row.getInteger(4),
                                    .boardHeight = row.getInteger(5),
                                    .clockShiftMs = row.getInteger(6),
                                    .firstRowId = row.getInteger(7)};
      const std::size_t split = assignSplit(row.getText(8));
      const std::string file(kSplits[split].file);
      writeRows(database_, session, [&](std::string_view line, std::int64_t promptSet) {
        transaction_.append(file, line);
        promptSetIds_.insert(promptSet);
        ++summary_.rowCounts[split];
        if (options_.onRow) options_.onRow(summary_.getTotalRowCount(), totalRowCount_);
      });
      summary_.groupRowCounts[{session.language, session.layoutName}] += row.getInteger(9);
      const std::optional<SessionLink> link = findLink(session);
      writeMetadata(session, kSplits[split], link);
      if (link) writeTrials(session, *link);
    }
  }

  std::optional<SessionLink> findLink(const ExportedSession& session) {
    Query row = database_.query(
        R"(SELECT sessions.consent, participants.public_id, order_index, condition_index,
                  participant
           FROM sessions JOIN participants ON participants.id = participant WHERE sessions.id = ?)",
        session.rowId);
    if (!row.next()) return std::nullopt;
    return SessionLink{.design = *designs_.findDesign(database_, row.getInteger(0)),
                       .participantId = std::string(row.getText(1)),
                       .orderIndex = static_cast<std::size_t>(row.getInteger(2)),
                       .conditionIndex = static_cast<std::size_t>(row.getInteger(3)),
                       .participantRowId = row.getInteger(4)};
  }

  void writeTrials(const ExportedSession& session, const SessionLink& link) {
    if (!countedTrialIndices_.contains(session.rowId)) {
      countedTrialIndices_.merge(
          listCountedTrialIndices(selectParticipant(database_, link.participantRowId, designs_)));
    }
    transaction_.append(kTrialsFile, formatTrialLines(database_, session, link,
                                                      countedTrialIndices_.at(session.rowId)));
    // A phrase that was only tapped has no row to credit its source.
    for (Query row = database_.query("SELECT DISTINCT prompt_set FROM trials WHERE session = ?",
                                     session.rowId);
         row.next();) {
      promptSetIds_.insert(row.getInteger(0));
    }
  }

  /// Writes the layout's file unless it is already written, and returns the layout's name.
  std::string writeLayout(std::int64_t id) {
    Query row = database_.query(
        "SELECT board, json, name FROM layouts LEFT JOIN board_names USING (board) WHERE id = ?",
        id);
    row.next();
    std::string name =
        row.isNull(2) ? generateLayoutName(row.getText(0)) : std::string(row.getText(2));
    if (writtenLayouts_.insert(name).second) {
      const std::string file = "layouts/" + name + ".json";
      const Layout layout = readLayoutJson(row.getText(1), nativeUnicode());
      transaction_.append(file, writeLayoutJson(extractKeyGeometry(layout, name)));
      transaction_.close(file);
    }
    return name;
  }

  void writeMetadata(const ExportedSession& session, const Split& split,
                     const std::optional<SessionLink>& link) {
    Query row = database_.query(
        R"(SELECT swipes, pointer, screen, sampling_hz, board_position, answers, version, counted, flag
           FROM sessions JOIN documents ON documents.id = consent WHERE sessions.id = ?)",
        session.rowId);
    row.next();
    const std::string version(row.getText(6));
    Json& consent = summary_.consents[version];
    if (consent.is_null()) {
      consent = Json::parse(
          *database_.queryText("SELECT text FROM documents WHERE version = ?", version));
      consent.erase("texts");
    }

    nlohmann::ordered_json line{
        {"session", session.publicId},       {"split", split.name},
        {"language", session.language},      {"layout", session.layoutName},
        {"swipes", row.getInteger(0)},       {"pointer", row.getText(1)},
        {"screen", row.getText(2)},          {"sampling_hz", row.getInteger(3)},
        {"board_width", session.boardWidth}, {"board_height", session.boardHeight},
        {"board_position", row.getText(4)}};
    const Json answers = Json::parse(row.getText(5));
    for (const char* question : {"hand", "finger", "experience", "familiarity"}) {
      line[question] = answers.value(question, Json());
    }
    line["consent"] = version;
    line["licence"] = consent["licence"];
    line["flag"] = row.getInteger(7) != 0 ? Json() : Json(row.getText(8));
    if (summary_.hasLinkedSessions) {
      line["participant"] = link ? Json(link->participantId) : Json();
      line["condition"] =
          link ? Json(link->design.conditions.at(link->conditionIndex).name) : Json();
    }
    transaction_.append(kSessionsFile, line.dump() + '\n');
  }

  void writeWithdrawn() {
    for (Query row = database_.query("SELECT public_id, reason FROM erased_sessions ORDER BY 1");
         row.next();) {
      const nlohmann::ordered_json line{{"session", row.getText(0)}, {"reason", row.getText(1)}};
      transaction_.append(kWithdrawnFile, line.dump() + '\n');
      ++summary_.erasedSessionCount;
    }
  }

  Database& database_;
  ExportTransaction& transaction_;
  const ExportOptions& options_;
  ExportSummary summary_;
  DesignCache designs_;
  CountedTrialIndices countedTrialIndices_;
  std::size_t totalRowCount_ = 0;
  std::set<std::string> writtenLayouts_;
  std::set<std::int64_t> promptSetIds_;
};

}  // namespace

std::size_t assignSplit(std::string_view donor) {
  const std::string hash = sha256Hex(std::string("split ").append(donor));
  const auto decile = std::stoull(hash.substr(0, 12), nullptr, 16) % 10;
  return decile < 8 ? 0 : decile - 7;
}

ExportSummary exportCorpus(const std::filesystem::path& dataDirectory,
                           const std::filesystem::path& outputDirectory,
                           const ExportOptions& options) {
  // Keep the Store open: on a full disk, only its reserve can free space for the -shm file.
  Store store(dataDirectory, {.createIfMissing = false});
  store.purgeExpiredSessions();
  const std::filesystem::path relativeDataPath =
      std::filesystem::relative(dataDirectory, outputDirectory);
  if (!relativeDataPath.empty() && *relativeDataPath.begin() != "..") {
    throw Error(outputDirectory.string() +
                " is the data directory or contains it, which must not be published: specify "
                "another --out");
  }
  ExportTransaction transaction(outputDirectory);
  Database database(dataDirectory / kDatabaseFile);
  ExportSummary summary;
  {
    const Transaction snapshot(database, Transaction::kRead);
    summary = Exporter(database, transaction, options).run();
  }
  // The read transaction blocked the checkpoint of any withdrawal that happened during it.
  database.checkpointWal(std::chrono::seconds(1));
  transaction.commit();
  return summary;
}

}  // namespace anyswipe::collector
