#include "collector/store/backups.h"

#include "collector/store/migration.h"
#include "tests/collector/store/store_fixture.h"

namespace anyswipe::collector {
namespace {

class MigrationBackup : public StoreFixture {
 protected:
  void backUpDatabase() {
    Database database(directory / kDatabaseFile);
    createBackup(database, directory, 2, nowMs);
    backupFile = std::filesystem::directory_iterator(directory / "backups")->path();
  }

  std::filesystem::path backupFile;
};

TEST_F(MigrationBackup, OnlyWithdrawnAndExpiredSessionsAreErased) {
  Upload expiring = makeUpload(2, 0, "<expired>");
  expiring.session.consentVersion = addConsent("1");
  store->addUpload(makeDonorHash(1), makeUpload(300, 0, "<withdrawn>"));
  store->addUpload(makeDonorHash(2), expiring);
  store->addUpload(makeDonorHash(3), makeUpload(4));
  backUpDatabase();
  ASSERT_TRUE(readFile(backupFile).contains("<withdrawn>"));

  store->withdraw(makeDonorHash(1));
  EXPECT_FALSE(readAllFileBytes().contains("<withdrawn>"));
  nowMs += kMsPerDay;
  store->purgeExpiredSessions();
  EXPECT_FALSE(readAllFileBytes().contains("<expired>"));
  EXPECT_EQ(Database(backupFile).queryInteger("SELECT count(*) FROM swipes"), 4);
  EXPECT_EQ(Database(backupFile).queryText("PRAGMA integrity_check"), "ok");
}

TEST_F(MigrationBackup, IsUntouchedByTheWithdrawalOfADonorThatItDoesNotHold) {
  store->addUpload(makeDonorHash(1), makeUpload(1));
  backUpDatabase();
  const std::string bytes = readFile(backupFile);
  store->addUpload(makeDonorHash(2), makeUpload(1, 0, "<later>"));
  EXPECT_EQ(store->withdraw(makeDonorHash(2)), 1);
  EXPECT_EQ(readFile(backupFile), bytes);
}

TEST_F(MigrationBackup, IsDeletedIfItIsIncompleteOrCannotBeUpdated) {
  store->addUpload(makeDonorHash(1), makeUpload(1, 0, "<withdrawn>"));
  backUpDatabase();
  const std::string bytes = readFile(backupFile);
  writeFile(backupFile, "corrupt" + bytes);
  std::filesystem::copy_file(backupFile, backupFile.string() + ".partial");
  EXPECT_EQ(store->withdraw(makeDonorHash(1)), 1);
  EXPECT_TRUE(std::filesystem::is_empty(directory / "backups"));
}

}  // namespace
}  // namespace anyswipe::collector
