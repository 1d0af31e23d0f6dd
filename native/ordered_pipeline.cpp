#include "native/ordered_pipeline.h"

#include <sched.h>

#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace anyswipe {
namespace {

/// Bounds how far the workers can run ahead of a slow job.
constexpr std::size_t kMaxJobsInFlight = 256;

FinishStage deferCurrentException() {
  return [error = std::current_exception()] { std::rethrow_exception(error); };
}

class OrderedPipeline {
 public:
  explicit OrderedPipeline(const FetchStage& fetch) : fetch_(fetch) {}

  void runWorker(std::size_t workerIndex) {
    while (true) {
      const auto [jobIndex, job] = fetchNextJob();
      if (!job) return;
      FinishStage finish;
      try {
        finish = job(workerIndex);
      } catch (...) {
        finish = deferCurrentException();
      }
      submitResult(jobIndex, std::move(finish));
    }
  }

  void rethrowError() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::pair<std::size_t, WorkStage> fetchNextJob() {
    const std::scoped_lock fetchLock(fetchMutex_);
    {
      std::unique_lock finishLock(finishMutex_);
      hasCapacity_.wait(
          finishLock, [&] { return error_ || fetchedCount_ < finishedCount_ + kMaxJobsInFlight; });
      if (error_ || isInputExhausted_) return {};
    }
    WorkStage job;
    try {
      job = fetch_();
      isInputExhausted_ = !job;
    } catch (...) {
      job = [finish = deferCurrentException()](std::size_t /*workerIndex*/) { return finish; };
      isInputExhausted_ = true;
    }
    return {fetchedCount_++, std::move(job)};
  }

  void submitResult(std::size_t jobIndex, FinishStage finish) {
    const std::scoped_lock finishLock(finishMutex_);
    pendingResults_.emplace(jobIndex, std::move(finish));
    for (; !error_ && pendingResults_.contains(finishedCount_); ++finishedCount_) {
      try {
        pendingResults_.extract(finishedCount_).mapped()();
      } catch (...) {
        error_ = std::current_exception();
      }
    }
    hasCapacity_.notify_all();
  }

  // Fetching can block on input for a long time, so it has its own mutex and never delays
  // finishing.
  const FetchStage& fetch_;
  std::mutex fetchMutex_;
  std::size_t fetchedCount_ = 0;
  bool isInputExhausted_ = false;

  std::mutex finishMutex_;
  std::condition_variable hasCapacity_;
  std::map<std::size_t, FinishStage> pendingResults_;
  std::size_t finishedCount_ = 0;
  std::exception_ptr error_;
};

}  // namespace

std::size_t getWorkerCount() {
  static const std::size_t kCount = [] {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  }();
  return kCount;
}

void runOrderedPipeline(const FetchStage& fetch) {
  OrderedPipeline pipeline(fetch);
  {
    std::vector<std::jthread> threads;
    threads.reserve(getWorkerCount());
    for (std::size_t workerIndex = 0; workerIndex < getWorkerCount(); ++workerIndex) {
      threads.emplace_back([&pipeline, workerIndex] { pipeline.runWorker(workerIndex); });
    }
  }
  pipeline.rethrowError();
}

}  // namespace anyswipe
