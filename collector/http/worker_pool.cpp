#include "collector/http/worker_pool.h"

#include <boost/asio/append.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

namespace anyswipe::collector {
namespace {

/// One for each connection.
constexpr std::size_t kMaxWorkerCount = 2048;

}  // namespace

WorkerPool::~WorkerPool() {
  const std::scoped_lock lock(mutex_);
  isStopping_ = true;
  changed_.notify_all();
}

void WorkerPool::submit(Task task) {
  {
    const std::scoped_lock lock(mutex_);
    if (tasks_.size() >= idleCount_ && threads_.size() < kMaxWorkerCount) {
      try {
        threads_.emplace_back([this] { runTasks(); });
        ++idleCount_;
      } catch (const std::system_error&) {
        if (threads_.empty()) throw;
      }
    }
    tasks_.push_back(std::move(task));
  }
  changed_.notify_one();
}

void WorkerPool::runTasks() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return isStopping_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    --idleCount_;
    lock.unlock();
    task();
    task = nullptr;
    lock.lock();
    ++idleCount_;
  }
}

asio::awaitable<void> runOnWorker(WorkerPool& pool, const std::function<void()>& function) {
  const auto initiate = [&pool, &function](auto resume) {
    // Keeps the I/O thread running until the coroutine has resumed.
    auto work = asio::make_work_guard(resume);
    pool.submit([&function, resume = std::move(resume), work = std::move(work)]() mutable {
      std::exception_ptr exception;
      try {
        function();
      } catch (...) {
        exception = std::current_exception();
      }
      asio::post(work.get_executor(), asio::append(std::move(resume), std::move(exception)));
    });
  };
  return asio::async_initiate<const asio::use_awaitable_t<>&, void(std::exception_ptr)>(
      initiate, asio::use_awaitable);
}

}  // namespace anyswipe::collector
