#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "collector/store/database.h"
#include "collector/store/space_reserve.h"

namespace anyswipe::collector {

/// The process's only write connection, with group commit: jobs that arrive during a commit share
/// the next transaction and its fsync. The first of their threads to wake runs the whole batch.
class Writer {
 public:
  using Job = std::function<void(Database&)>;

  /// `reserve` must outlive this, and nothing else may use it meanwhile.
  Writer(const std::filesystem::path& file, SpaceReserve& reserve);

  /// Returns once the job's changes are on disk, or throws and changes nothing. `job` may run
  /// several times. Throws StoreError::kStorageFull if it would leave no space for erasures.
  void write(const Job& job) { submit(job, JobKind::kNormal); }
  /// Like write, for a small change that must succeed on a full disk: it may use the reserve.
  void writeEssential(const Job& job) { submit(job, JobKind::kEssential); }
  /// Like writeEssential, and then checkpoints so that no deleted byte remains in the files. If a
  /// long read transaction blocks the checkpoint, each later commit retries it.
  void erase(const Job& job) { submit(job, JobKind::kErasure); }

 private:
  enum class JobKind { kNormal, kEssential, kErasure };

  struct WriteRequest {
    const Job& job;
    JobKind kind;
    bool isDone = false;
    std::exception_ptr exception = nullptr;
  };

  void submit(const Job& job, JobKind kind);
  void runBatch(std::span<WriteRequest* const> batch) noexcept;
  void retryWithReserve(WriteRequest* request) noexcept;
  void commitBatch(std::span<WriteRequest* const> batch);
  void runJob(const WriteRequest& request);

  Database database_;
  SpaceReserve& reserve_;
  std::int64_t schemaVersion_;
  bool needsCheckpoint_ = false;

  std::mutex mutex_;
  std::condition_variable batchFinished_;
  std::vector<WriteRequest*> queue_;
  bool isCommitting_ = false;
};

}  // namespace anyswipe::collector
