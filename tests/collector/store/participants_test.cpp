#include <map>

#include "collector/store/backups.h"
#include "collector/store/database.h"
#include "collector/store/migration.h"
#include "tests/collector/store/store_fixture.h"

namespace anyswipe::collector {
namespace {

StudyDesign makeDesign(std::size_t conditionCount) {
  StudyDesign design;
  design.isTranscription = true;
  design.conditions.assign(conditionCount, {"name", "qwerty", sha256Hex(""), "en", {}, {}});
  return design;
}

TEST(StudyDesign, OrdersBalancePositionsAndSuccessors) {
  for (std::size_t count = 1; count <= StudyDesign::kMaxConditionCount; ++count) {
    const std::vector<ConditionOrder> orders = makeDesign(count).listOrders();
    ASSERT_EQ(orders.size(), count % 2 == 1 && count > 1 ? 2 * count : count);
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> positionCounts;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> successorCounts;
    for (const ConditionOrder& order : orders) {
      for (std::size_t i = 0; i < count; ++i) {
        ++positionCounts[{i, order[i]}];
        if (i > 0) ++successorCounts[{order[i - 1], order[i]}];
      }
    }
    const auto hasEqualCounts = testing::Each(testing::Pair(testing::_, orders.size() / count));
    EXPECT_THAT(positionCounts, testing::AllOf(testing::SizeIs(count * count), hasEqualCounts));
    EXPECT_THAT(successorCounts,
                testing::AllOf(testing::SizeIs(count * (count - 1)), hasEqualCounts));
  }
}

class Participants : public StoreFixture {
 protected:
  Participants() {
    consent = store->addDocument(Json{
        {"kind", "consent"},
        {"licence", "MIT"},
        {"retention_days", 10},
        {"design",
         designToJson(design)}}.dump());
  }

  ParticipantRecord enroll(int donorIndex) {
    return store->enroll(makeDonorHash(donorIndex), consent);
  }

  void addTrial(int donorIndex, std::size_t orderIndex) {
    Upload upload = makeUpload(0);
    upload.session.study = SessionCondition{store->findDesign(consent), 0, orderIndex};
    upload.trials.push_back({"trial-key",
                             {1, 0},
                             prompts,
                             "one two",
                             kStartMs,
                             R"([{"type": "tap", "t": 1, "text": "typed text"}])"});
    store->addUpload(makeDonorHash(donorIndex), upload);
  }

  const StudyDesign design = makeDesign(2);
};

TEST_F(Participants, OrderOfAnAbsentParticipantIsReassigned) {
  EXPECT_EQ(enroll(1).orderIndex, 0);
  EXPECT_EQ(enroll(2).orderIndex, 1);
  addTrial(1, 0);
  nowMs += 3 * kMsPerHour;
  EXPECT_EQ(enroll(3).orderIndex, 1);
  EXPECT_EQ(enroll(2).orderIndex, 1);
}

TEST_F(Participants, OrderStartedOfflineAppliesUntilTheFirstSession) {
  EXPECT_EQ(enroll(1).orderIndex, 0);
  addTrial(1, 1);
  EXPECT_EQ(store->enroll(makeDonorHash(1), consent, 0).orderIndex, 1);
}

TEST_F(Participants, ExpiryDeletesEnrollmentsWithAndWithoutSessions) {
  const std::string absentId = enroll(1).publicId;
  const std::string activeId = enroll(2).publicId;
  addTrial(2, 1);
  nowMs += 10 * kMsPerDay - 1;
  store->purgeExpiredSessions();
  EXPECT_TRUE(store->hasDonor(makeDonorHash(1)));
  nowMs += 1;
  store->purgeExpiredSessions();
  const std::string bytes = readAllFileBytes();
  for (const std::string& text :
       {absentId, activeId, makeDonorHash(1), std::string("typed text")}) {
    EXPECT_FALSE(bytes.contains(text)) << text;
  }
}

TEST_F(Participants, WithdrawalErasesEnrollmentsAndTrialsFromBackups) {
  const std::string absentId = enroll(1).publicId;
  const std::string activeId = enroll(2).publicId;
  addTrial(2, 1);
  {
    Database database(directory / kDatabaseFile);
    createBackup(database, directory, 3, nowMs);
  }
  store->withdraw(makeDonorHash(1));
  EXPECT_FALSE(readAllFileBytes().contains(absentId));
  EXPECT_TRUE(readAllFileBytes().contains("typed text"));
  store->withdraw(makeDonorHash(2));
  EXPECT_FALSE(readAllFileBytes().contains(activeId));
  EXPECT_FALSE(readAllFileBytes().contains("typed text"));
  EXPECT_FALSE(std::filesystem::is_empty(directory / "backups"));
  EXPECT_THAT([&] { enroll(1); }, throwsStoreError(StoreError::kWithdrawn));
}

}  // namespace
}  // namespace anyswipe::collector
