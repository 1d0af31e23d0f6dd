#include "collector/store/migration.h"

#include "collector/export/export.h"
#include "collector/server/donation_json.h"
#include "collector/store/backups.h"
#include "collector/store/database.h"
#include "collector/store/schema.h"
#include "collector/study/layout_names.h"
#include "tests/collector/store/store_fixture.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;
using test::throwsError;
using Migration = StoreFixture;

TEST_F(Migration, BacksUpFirstAndIsAtomic) {
  store->addUpload(makeDonorHash(1), makeUpload(2));
  std::vector<std::string_view> steps(getMigrationScripts().begin(), getMigrationScripts().end());
  const std::int64_t currentVersion = std::ssize(steps);
  steps.emplace_back("DELETE FROM swipes");
  steps.emplace_back("this step fails");
  EXPECT_THROW(migrate(directory, steps, nowMs), DatabaseError);
  Database database(directory / kDatabaseFile);
  EXPECT_EQ(database.queryInteger("SELECT count(*) FROM swipes"), 2);

  steps.pop_back();
  migrate(directory, steps, nowMs);
  EXPECT_EQ(database.queryInteger("SELECT count(*) FROM swipes"), 0);
  const fs::path backup = fs::directory_iterator(directory / "backups")->path();
  EXPECT_EQ(Database(backup).queryInteger("SELECT count(*) FROM swipes"), 2);
  EXPECT_EQ(Database(backup).queryInteger("PRAGMA user_version"), currentVersion);
  // A process of the older version that is still running can no longer write.
  EXPECT_THROW(store->addUpload(makeDonorHash(1), makeUpload(3)), DatabaseError);

  expireBackups(directory, nowMs + kBackupRetentionDays * kMsPerDay - 1);
  EXPECT_TRUE(fs::exists(backup));
  expireBackups(directory, nowMs + kBackupRetentionDays * kMsPerDay);
  EXPECT_FALSE(fs::exists(backup));
}

TEST_F(Migration, RejectsANewerDatabaseWithoutModifyingIt) {
  store.reset();
  Database(directory / kDatabaseFile).executeScript("PRAGMA user_version = 999");
  const std::string before = readAllFileBytes();
  EXPECT_THAT([&] { reopenStore(); }, throwsError("version 999, newer than"));
  EXPECT_TRUE(readAllFileBytes() == before);
}

TEST_F(Migration, OpensADatabaseOfVersion1) {
  store.reset();
  writeFile(directory / kDatabaseFile, "");
  Database(directory / kDatabaseFile)
      .executeScript(readFile(test::getSourceDirectory() / "tests/stored/database-1.sql"));
  reopenStore();
  EXPECT_EQ(countDonorSwipes(1), 2);
  EXPECT_EQ(pointsToJson(store->listSwipes(getSessionId(1)).at(0).points)[1],
            (Json{{"x", 0.75}, {"y", 1.0 / 3}, {"t", 1799000000412.3}}));
  EXPECT_THAT([&] { return store->listDonorSessions(makeDonorHash(2)); },
              throwsStoreError(StoreError::kWithdrawn));
  const Layout layout({{U"a", {{0.25, 0.5}, {0.25, 0.5}}}, {U"h", {{0.75, 0.5}, {0.25, 0.5}}}});
  const ExportSummary summary = exportCorpus(directory, root / "out");
  EXPECT_EQ(summary.getTotalRowCount(), 2);
  EXPECT_EQ(summary.erasedSessionCount, 1);
  // The key geometry's hash, and therefore its generated name, is unchanged.
  EXPECT_EQ(summary.groupRowCounts.begin()->first.second, nameLayout(*store, layout, ""));
}

}  // namespace
}  // namespace anyswipe::collector
