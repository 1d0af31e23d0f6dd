#include "collector/store/writer.h"

#include <algorithm>
#include <utility>

#include "collector/store/store_error.h"

namespace anyswipe::collector {
namespace {

bool isStorageFull(const std::exception_ptr& exception) {
  try {
    if (exception) std::rethrow_exception(exception);
    return false;
  } catch (const StoreError& error) {
    return error.reason() == StoreError::kStorageFull;
  } catch (...) {
    return false;
  }
}

}  // namespace

using namespace std::chrono_literals;

Writer::Writer(const std::filesystem::path& file, SpaceReserve& reserve)
    : database_(file),
      reserve_(reserve),
      schemaVersion_(*database_.queryInteger("PRAGMA user_version")) {
  database_.executeScript("PRAGMA cache_size = -32000; PRAGMA journal_size_limit = 16000000");
  reserve_.allocate();
}

void Writer::submit(const Job& job, JobKind kind) {
  WriteRequest request{job, kind};
  std::unique_lock lock(mutex_);
  queue_.push_back(&request);
  batchFinished_.wait(lock, [&] { return request.isDone || !isCommitting_; });
  if (!request.isDone) {
    const std::vector<WriteRequest*> batch = std::exchange(queue_, {});
    isCommitting_ = true;
    lock.unlock();
    runBatch(batch);
    for (WriteRequest* completed : batch) {
      if (!isStorageFull(completed->exception)) continue;
      if (completed->kind == JobKind::kNormal) {
        // The failure has truncated the WAL, which may have been all that filled the disk.
        runBatch({&completed, 1});
      } else {
        retryWithReserve(completed);
      }
    }
    lock.lock();
    isCommitting_ = false;
    for (WriteRequest* completed : batch) completed->isDone = true;
    batchFinished_.notify_all();
  }
  if (request.exception) std::rethrow_exception(request.exception);
}

void Writer::runBatch(std::span<WriteRequest* const> batch) noexcept {
  try {
    commitBatch(batch);
  } catch (...) {
    // A job that is too large for the disk must not fail a withdrawal or a duplicate upload in the
    // same batch, so retry each job alone.
    if (batch.size() > 1) {
      for (std::size_t i = 0; i < batch.size(); ++i) runBatch(batch.subspan(i, 1));
      return;
    }
    batch.front()->exception = std::current_exception();
    // On a full disk, a checkpoint frees the WAL's space.
    needsCheckpoint_ = true;
  }
  const bool hasErased = std::ranges::any_of(batch, [](const WriteRequest* request) {
    return request->kind == JobKind::kErasure && !request->exception;
  });
  if (hasErased || needsCheckpoint_)
    needsCheckpoint_ = !database_.checkpointWal(hasErased ? 1s : 0s);
  if (hasErased && needsCheckpoint_) {
    // The checkpoint may have failed for lack of space.
    reserve_.release();
    needsCheckpoint_ = !database_.checkpointWal(0s);
    reserve_.allocate();
  }
}

void Writer::retryWithReserve(WriteRequest* request) noexcept {
  reserve_.release();
  database_.checkpointWal(1s);
  needsCheckpoint_ = true;
  runBatch({&request, 1});
  reserve_.allocate();
}

void Writer::runJob(const WriteRequest& request) {
  const std::int64_t changeCount = database_.getTotalChangeCount();
  request.job(database_);
  if (request.kind != JobKind::kNormal || database_.getTotalChangeCount() == changeCount) return;
  try {
    if (!reserve_.allocate()) throw makeStorageFullError();
    database_.preallocatePages();
  } catch (const StoreError&) {
    // Truncating the WAL may free enough space for the next attempt.
    needsCheckpoint_ = true;
    throw;
  }
}

void Writer::commitBatch(std::span<WriteRequest* const> batch) {
  Transaction transaction(database_, Transaction::kWrite);
  if (database_.queryInteger("PRAGMA user_version") != schemaVersion_) {
    throw DatabaseError("a newer Anyswipe has migrated the database; restart with that version");
  }
  for (WriteRequest* request : batch) {
    request->exception = nullptr;
    database_.execute("SAVEPOINT job");
    try {
      runJob(*request);
    } catch (...) {
      // After some errors, SQLite has already rolled back the whole transaction.
      if (!database_.inTransaction()) throw;
      request->exception = std::current_exception();
      database_.execute("ROLLBACK TO job");
    }
    database_.execute("RELEASE job");
  }
  transaction.commit();
}

}  // namespace anyswipe::collector
