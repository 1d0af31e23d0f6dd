#pragma once

#include <cstddef>
#include <functional>

namespace anyswipe {

/// Returns the number of threads that runOrderedPipeline uses: one per core in the affinity mask.
std::size_t getWorkerCount();

/// A job has three stages: fetch, work and finish. Each returns the next as a closure that holds
/// the job's data.
using FinishStage = std::function<void()>;
using WorkStage = std::function<FinishStage(std::size_t workerIndex)>;
using FetchStage = std::function<WorkStage()>;

/// Calls `fetch` until it returns an empty function, runs the work stages in parallel, and runs the
/// finish stages serially in fetch order. The number of jobs in flight is bounded. If a stage
/// throws, all earlier jobs finish, and then the exception is rethrown.
void runOrderedPipeline(const FetchStage& fetch);

}  // namespace anyswipe
