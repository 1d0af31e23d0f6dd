#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "collector/http/asio.h"

namespace anyswipe::collector {

/// A thread pool that grows whenever all its threads are busy. With a fixed size, handlers that
/// wait for a database lock or for a slow download would delay every other request.
class WorkerPool {
 public:
  using Task = std::move_only_function<void()>;

  /// Finishes the queued tasks.
  ~WorkerPool();

  /// `task` must not throw. If no thread can be started, it waits for a busy one.
  void submit(Task task);

 private:
  void runTasks();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  std::size_t idleCount_ = 0;
  bool isStopping_ = false;
  /// Last, so that they are joined before the other members are destroyed.
  std::vector<std::jthread> threads_;
};

/// Suspends the calling coroutine while `function` runs on `pool`, and rethrows its exception.
asio::awaitable<void> runOnWorker(WorkerPool& pool, const std::function<void()>& function);

}  // namespace anyswipe::collector
