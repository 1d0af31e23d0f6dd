#include "native/ordered_pipeline.h"

#include <atomic>
#include <numeric>

#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

TEST(OrderedPipeline, FinishesInOrderWithBoundedJobsInFlight) {
  std::atomic<int> fetchedCount = 0;
  int maxInFlightCount = 0;
  std::vector<int> finishedJobs;
  runOrderedPipeline([&]() -> WorkStage {
    if (fetchedCount == 5000) return {};
    return [&, job = fetchedCount++](std::size_t workerIndex) -> FinishStage {
      EXPECT_LT(workerIndex, getWorkerCount());
      return [&, job] {
        maxInFlightCount = std::max(maxInFlightCount, fetchedCount - job);
        finishedJobs.push_back(job);
      };
    };
  });
  std::vector<int> expected(5000);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(finishedJobs, expected);
  EXPECT_LE(maxInFlightCount, 256);
}

TEST(OrderedPipeline, RethrowsErrorFromAnyStageAfterEarlierJobsFinish) {
  for (const int failingStage : {0, 1, 2}) {
    int fetchedCount = 0;
    int finishedCount = 0;
    const auto throwIfFailingJob = [&](int stage, int job) {
      if (stage == failingStage && job == 700) throw Error("job 700");
    };
    const FetchStage fetchForever = [&]() -> WorkStage {
      throwIfFailingJob(0, fetchedCount);
      return [&, job = fetchedCount++](std::size_t /*workerIndex*/) -> FinishStage {
        throwIfFailingJob(1, job);
        return [&, job] {
          throwIfFailingJob(2, job);
          ++finishedCount;
        };
      };
    };
    EXPECT_THAT([&] { runOrderedPipeline(fetchForever); }, test::throwsError("job 700"));
    EXPECT_EQ(finishedCount, 700);
  }
}

}  // namespace
}  // namespace anyswipe
