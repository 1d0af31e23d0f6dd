#include <fmt/format.h>

#include <fstream>

#include "collector/export/export.h"
#include "collector/store/database.h"
#include "collector/store/migration.h"
#include "core/simulation/random.h"
#include "tests/collector/store/store_fixture.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;
using test::throwsError;
using testing::HasSubstr;

class ErasureTest : public StoreFixture {
 protected:
  [[nodiscard]] bool isOnDisk(std::string_view text) const {
    return readAllFileBytes().contains(text);
  }
};

// Interleaved rows of uneven sizes make SQLite move them between pages, which leaves copies behind.
TEST_F(ErasureTest, WithdrawalLeavesNoBytesInAnyFile) {
  constexpr int kDonorCount = 20;
  const auto makeMarker = [](int donorIndex) { return fmt::format("<donor {}>", donorIndex); };
  Random random(1);
  for (int i = 0; i < 1500; ++i) {
    const int donorIndex = static_cast<int>(random.uniformIndex(kDonorCount));
    Upload batch = makeUpload(2, 2 * i, makeMarker(donorIndex));
    batch.session.layout =
        Layout({{U"a", {{0.5, 0.5}, {0.1, 0.1}}}}, {makeMarker(donorIndex), "", "", "", {}, {}});
    for (DonatedSwipe& swipe : batch.swipes) {
      swipe.key = fmt::format("{}{}", random.uniform(), makeMarker(donorIndex));
      for (std::size_t n = random.uniformIndex(80); n > 0; --n)
        swipe.sentence += makeMarker(donorIndex);
    }
    store->addUpload(makeDonorHash(donorIndex), batch);
  }
  for (int donorIndex = 0; donorIndex < kDonorCount; ++donorIndex) {
    ASSERT_TRUE(isOnDisk(makeMarker(donorIndex)));
    EXPECT_GT(store->withdraw(makeDonorHash(donorIndex)), 0);
    EXPECT_FALSE(isOnDisk(makeMarker(donorIndex))) << donorIndex;
    EXPECT_EQ(Database(directory / kDatabaseFile).queryText("PRAGMA integrity_check"), "ok");
  }
}

TEST_F(ErasureTest, WithdrawalSurvivesDatabaseRestore) {
  store->addUpload(makeDonorHash(1), makeUpload(3, 0, "<withdrawn>"));
  store->addUpload(makeDonorHash(2), makeUpload(2));
  Database(directory / kDatabaseFile).execute("VACUUM INTO ?", (root / "backup").string());
  store->addUpload(makeDonorHash(3), makeUpload(1));
  const std::string laterSessionId = getSessionId(3);
  EXPECT_EQ(store->withdraw(makeDonorHash(1)), 3);
  store->withdraw(makeDonorHash(3));

  store.reset();
  fs::rename(root / "backup", directory / kDatabaseFile);
  reopenStore();
  EXPECT_FALSE(isOnDisk("<withdrawn>"));
  EXPECT_EQ(store->getCountedSwipeCount(), 2);
  for (const int donorIndex : {1, 3}) {
    EXPECT_THAT([&] { store->addUpload(makeDonorHash(donorIndex), makeUpload(1)); },
                throwsStoreError(StoreError::kWithdrawn));
    EXPECT_THAT([&] { return store->listDonorSessions(makeDonorHash(donorIndex)); },
                throwsStoreError(StoreError::kWithdrawn));
  }
  EXPECT_EQ(exportCorpus(directory, root / "out").erasedSessionCount, 2);
  EXPECT_THAT(readFile(root / "out/metadata/withdrawn.jsonl"), HasSubstr(laterSessionId));
}

TEST_F(ErasureTest, TruncatedDeletionLogIsRepairedAndCorruptOneThrows) {
  for (const int donorIndex : {1, 2}) {
    store->addUpload(makeDonorHash(donorIndex), makeUpload(1));
    std::ofstream(directory / kDeletionLogFile, std::ios::app) << R"({"version":1,"rea)";
    reopenStore();
    store->withdraw(makeDonorHash(donorIndex));
  }
  reopenStore();
  std::ofstream(directory / kDeletionLogFile, std::ios::app) << "\r\nnonsense\n";
  EXPECT_THAT([&] { reopenStore(); },
              throwsError("withdrawals.jsonl:4: invalid deletion log record"));
}

TEST_F(ErasureTest, ExpiryUsesTheRetentionOfEachSessionsConsent) {
  store->addUpload(makeDonorHash(1), makeUpload(1));
  Upload expiring = makeUpload(2, 0, "<brief>");
  expiring.session.consentVersion = addConsent("30");
  store->addUpload(makeDonorHash(1), expiring);
  const std::string id = getSessionId(1, 1);

  nowMs += 30 * kMsPerDay - 1;
  EXPECT_EQ(store->purgeExpiredSessions(), 0);
  nowMs += 1;
  EXPECT_EQ(store->purgeExpiredSessions(), 1);
  EXPECT_FALSE(isOnDisk("<brief>"));
  EXPECT_THAT([&] { store->addUpload(makeDonorHash(1), expiring); },
              throwsStoreError(StoreError::kBadSession));
  nowMs += 100'000 * kMsPerDay;
  EXPECT_EQ(store->purgeExpiredSessions(), 0);
  EXPECT_EQ(store->addUpload(makeDonorHash(1), makeUpload(2)).addedCount, 1);

  exportCorpus(directory, root / "out");
  EXPECT_EQ(Json::parse(readFile(root / "out/metadata/withdrawn.jsonl")),
            (Json{{"session", id}, {"reason", "expired"}}));
}

TEST_F(ErasureTest, ExportCompletesAnErasureThatItBlocked) {
  store->addUpload(makeDonorHash(1), makeUpload(2, 0, "<withdrawn>"));
  const auto withdrawDuringExport = [&](std::size_t writtenCount, std::size_t /*total*/) {
    if (writtenCount > 1) return;
    store->addUpload(makeDonorHash(2), makeUpload(1));
    store->withdraw(makeDonorHash(1));
    EXPECT_THAT([&] { exportCorpus(directory, root / "out"); }, throwsError("another export"));
  };
  EXPECT_EQ(
      exportCorpus(directory, root / "out", {.onRow = withdrawDuringExport}).getTotalRowCount(), 2);
  EXPECT_EQ(readAllFileBytes().find("<withdrawn>"), std::string::npos);
}

}  // namespace
}  // namespace anyswipe::collector
