#include <rapidcheck.h>
#include <sys/resource.h>

#include <atomic>
#include <bit>
#include <csignal>
#include <thread>

#include "collector/server/donation_json.h"
#include "collector/store/points.h"
#include "collector/study/layout_names.h"
#include "tests/collector/store/store_fixture.h"

namespace anyswipe::collector {
namespace {

using testing::ElementsAre;
using Uploads = StoreFixture;
using Review = StoreFixture;

TEST(Points, RoundTripExactly) {
  setenv("RC_PARAMS", "seed=1", 0);
  EXPECT_TRUE(rc::check([](const std::vector<std::uint64_t>& bits, const std::vector<int>& tenths) {
    std::vector<Point> points;
    for (std::size_t i = 0; i < std::min(bits.size(), tenths.size()); ++i) {
      points.push_back(
          {std::bit_cast<double>(bits[i]), tenths[i] * -0.1, 1.8e12 + tenths[i] / 10.0});
    }
    const std::vector<Point> unpacked = unpackPoints(packPoints(points));
    RC_ASSERT(
        std::ranges::equal(std::as_bytes(std::span(unpacked)), std::as_bytes(std::span(points))));
  }));
}

TEST(Points, PackCompactlyWithFewDigitsAndRejectTruncatedInput) {
  std::vector<Point> points(100);
  for (int i = 0; i < 100; ++i) points[i] = {i / 1000.0, 0.5, (17990000000003 + 167 * i) / 10.0};
  const std::string packed = packPoints(points);
  EXPECT_LT(packed.size(), 450);
  EXPECT_THROW(unpackPoints(packed.substr(0, packed.size() - 1)), DatabaseError);
}

TEST_F(Uploads, ConcurrentDuplicatesAreStoredOnce) {
  std::atomic<std::size_t> added = 0;
  {
    std::vector<std::jthread> threads(12);
    for (int i = 0; i < 12; ++i) {
      threads[i] = std::jthread([&, i] {
        for (int first = 0; first < 20; first += 2) {
          const UploadResult result = store->addUpload(makeDonorHash(i % 4), makeUpload(4, first));
          EXPECT_EQ(result.storedKeys.size(), 4);
          added += result.addedCount;
          // A rejected job does not affect the other jobs of its group commit.
          EXPECT_THAT([&] { store->withdraw(makeDonorHash(99 + 20 * i + first)); },
                      throwsStoreError(StoreError::kUnknownReceipt));
          EXPECT_GE(countDonorSwipes(i % 4), first + 4);
        }
      });
    }
  }
  reopenStore();
  EXPECT_EQ(added, 4 * 22);
  EXPECT_EQ(store->getProgress().swipeCount, 4 * 22);
  EXPECT_EQ(store->getProgress().donorCount, 4);
}

TEST_F(Uploads, CannotModifyAStoredSessionOrAnotherDonorsSession) {
  store->addUpload(makeDonorHash(1), makeUpload(1));
  Upload other = makeUpload(1, 1);
  other.session.answers = {{"hand", "left"}};
  store->addUpload(makeDonorHash(1), other);
  EXPECT_EQ(store->listDonorSessions(makeDonorHash(1)).at(0).answersJson, "{}");

  other.session.layout = test::loadBuiltInLayout("dvorak");
  EXPECT_THAT([&] { store->addUpload(makeDonorHash(1), other); },
              throwsStoreError(StoreError::kBadSession));
  EXPECT_EQ(store->addUpload(makeDonorHash(2), other).addedCount, 1);
  EXPECT_NE(getSessionId(1), getSessionId(2));
  EXPECT_EQ(countDonorSwipes(1), 2);

  other.session.consentVersion = prompts;
  EXPECT_THAT([&] { store->addUpload(makeDonorHash(3), other); },
              throwsStoreError(StoreError::kBadSession));
}

TEST_F(Uploads, LimitsApplyOnlyToNewSwipes) {
  store->addUpload(makeDonorHash(1), makeUpload(2, 0, "first"));
  const UploadResult result = store->addUpload(makeDonorHash(1), makeUpload(3), {.quota = 3});
  EXPECT_THAT(result.storedKeys, ElementsAre("swipe-0"));
  ASSERT_EQ(result.rejectedSwipes.size(), 2);
  EXPECT_EQ(result.rejectedSwipes[0].errorCode, "quota");

  EXPECT_THAT([&] { store->addUpload(makeDonorHash(2), makeUpload(1), {.goal = 3}); },
              throwsStoreError(StoreError::kClosed));
  EXPECT_THAT([&] { store->addUpload(makeDonorHash(2), makeUpload(1), {.maxStorageBytes = 1000}); },
              throwsStoreError(StoreError::kStorageFull));
  EXPECT_THAT(store->addUpload(makeDonorHash(1), makeUpload(1), {1, 1, 1}).storedKeys,
              ElementsAre("swipe-0"));
  EXPECT_EQ(store->getProgress().donorCount, 1);
}

TEST_F(Uploads, AreRejectedOnlyWhileTheDiskIsFull) {
  rlimit originalLimit{};
  getrlimit(RLIMIT_FSIZE, &originalLimit);
  const rlimit smallLimit{400'000, originalLimit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &smallLimit);
  int stored = 0;
  int rejectionCount = 0;
  for (int i = 0; i < 100 && rejectionCount < 10; ++i) {
    try {
      store->addUpload(makeDonorHash(1), makeUpload(200, stored));
      stored += 200;
    } catch (const StoreError& error) {
      if (error.reason() == StoreError::kStorageFull) ++rejectionCount;
    }
  }
  const std::size_t countedSwipeCount = store->getCountedSwipeCount();
  setrlimit(RLIMIT_FSIZE, &originalLimit);
  std::signal(SIGXFSZ, handler);

  EXPECT_EQ(rejectionCount, 10);
  EXPECT_GT(stored, 0);
  EXPECT_EQ(countedSwipeCount, stored);
  EXPECT_EQ(store->addUpload(makeDonorHash(1), makeUpload(200, stored)).addedCount, 200);
  reopenStore();
  EXPECT_EQ(countDonorSwipes(1), stored + 200);
}

TEST_F(Uploads, DownloadReturnsAllSwipesExactly) {
  store->addUpload(makeDonorHash(1), makeUpload(250));
  store->addUpload(makeDonorHash(2), makeUpload(5));
  store->addUpload(makeDonorHash(1), makeUpload(3, 0, "second"));
  std::string text;
  writeDonationLines(*store, std::vector{getSessionId(1), getSessionId(1, 1)},
                     [&](std::string_view lines) { return !text.append(lines).empty(); });
  EXPECT_EQ(std::ranges::count(text, '\n'), 253);
  const Json first = Json::parse(text.substr(0, text.find('\n')));
  EXPECT_EQ(first["data"][0], (Json{{"x", 0.1}, {"y", 1.0 / 3}, {"t", kStartMs + 0.3}}));
  EXPECT_EQ(first["setup"]["consent"], consent);
}

TEST_F(Uploads, DownloadEndsIfTheDonorWithdraws) {
  store->addUpload(makeDonorHash(1), makeUpload(250));
  store->addUpload(makeDonorHash(1), makeUpload(3, 0, "second"));
  int writeCount = 0;
  writeDonationLines(*store, std::vector{getSessionId(1), getSessionId(1, 1)},
                     [&](std::string_view /*lines*/) {
                       if (++writeCount == 1) store->withdraw(makeDonorHash(1));
                       return true;
                     });
  EXPECT_EQ(writeCount, 1);
}

TEST_F(Uploads, LayoutNamesAreUniquePerKeyGeometry) {
  const Layout dvorak = test::loadBuiltInLayout("dvorak");
  EXPECT_EQ(nameLayout(*store, qwerty, "qwerty"), "qwerty");
  reopenStore();
  EXPECT_THAT(nameLayout(*store, dvorak, "QWERTY"), testing::MatchesRegex("qwerty-[0-9a-f]{8}"));
  EXPECT_EQ(nameLayout(*store, Layout({qwerty.keys().rbegin(), qwerty.keys().rend()}), "x"),
            "qwerty");
  EXPECT_EQ(nameLayout(*store, test::loadBuiltInLayout("azerty"), "../My Board!"), "my-board");

  store->addUpload(makeDonorHash(1), makeUpload(2));
  Upload custom = makeUpload(1);
  custom.session.layout = test::loadBuiltInLayout("colemak");
  store->addUpload(makeDonorHash(2), custom);
  EXPECT_THAT(store->getProgress().groups, ElementsAre(Progress::Group{"en", "qwerty", 2, 1},
                                                       Progress::Group{"en", std::nullopt, 1, 1}));
}

TEST_F(Review, FlagsOnlyTheLaterCopyOfAReplay) {
  Upload copied = makeUpload(4);
  for (int i = 0; i < 4; ++i) copied.swipes[i].fingerprint = i;
  store->addUpload(makeDonorHash(1), copied);
  store->addUpload(makeDonorHash(2), copied);
  store->addUpload(makeDonorHash(1), copied);
  const auto flagged = store->listSessions(SessionFilter::kFlagged);
  ASSERT_EQ(flagged.size(), 1);
  EXPECT_EQ(flagged[0].session.publicId, getSessionId(2));
  EXPECT_EQ(flagged[0].session.flag, "replayed");
  EXPECT_EQ(store->getCountedSwipeCount(), 4);
}

TEST_F(Review, FlagsOverlappingSwipesButNotLateOnes) {
  for (int i = 5; i >= 0; --i) {
    store->addUpload(makeDonorHash(1), makeUpload(1, i));
    Upload overlapping = makeUpload(1, i);
    overlapping.swipes[0].points.back().t += 5000;
    store->addUpload(makeDonorHash(2), overlapping);
  }
  const auto sessions = store->listSessions(SessionFilter::kAll);
  EXPECT_EQ(sessions[0].session.flag, "impossible");
  EXPECT_EQ(sessions[1].session.flag, std::nullopt);
  EXPECT_EQ(store->getCoverage(prompts), (Coverage{{0, 3}, {1, 3}}));
}

TEST_F(Review, StatusIsReversibleAndUpdatesCounts) {
  store->addUpload(makeDonorHash(1), makeUpload(3));
  Upload impossible = makeUpload(1);
  impossible.swipes[0].isImpossible = true;
  store->addUpload(makeDonorHash(2), impossible);
  const std::vector<std::string> sessionIds{getSessionId(1), getSessionId(2), "no-such-session"};
  const auto expectCounts = [&](int swipeCount, const Coverage& coverage) {
    EXPECT_EQ(store->getProgress().swipeCount, swipeCount);
    EXPECT_EQ(store->getCoverage(prompts), coverage);
  };

  EXPECT_EQ(store->setReviewStatus(sessionIds, ReviewStatus::kExclude), 2);
  store->addUpload(makeDonorHash(1), makeUpload(4));
  expectCounts(0, {});
  EXPECT_EQ(store->listSessions(SessionFilter::kExcluded).size(), 2);
  store->setReviewStatus(sessionIds, ReviewStatus::kInclude);
  expectCounts(5, {{0, 3}, {1, 2}});
  store->setReviewStatus(sessionIds, ReviewStatus::kClear);
  expectCounts(4, {{0, 2}, {1, 2}});
  store->withdraw(makeDonorHash(1));
  store->withdraw(makeDonorHash(2));
  expectCounts(0, {});
}

TEST_F(Review, SessionsAndSwipesArePaginated) {
  store->addUpload(makeDonorHash(1), makeUpload(205));
  const auto swipes = store->listSwipes(getSessionId(1));
  ASSERT_EQ(swipes.size(), 200);
  EXPECT_EQ(store->listSwipes(getSessionId(1), swipes.back().rowId).size(), 5);
  EXPECT_FALSE(store->findSession("no-such-session"));

  for (int i = 0; i < 101; ++i)
    store->addUpload(makeDonorHash(2), makeUpload(1, 0, std::to_string(i)));
  const auto sessions = store->listSessions(SessionFilter::kAll);
  ASSERT_EQ(sessions.size(), 100);
  const auto nextPage = store->listSessions(SessionFilter::kAll, sessions.back().session.rowId);
  ASSERT_EQ(nextPage.size(), 2);
  EXPECT_EQ(nextPage[1].session.meanDistance, 20);
}

}  // namespace
}  // namespace anyswipe::collector
