#pragma once

#include <memory>
#include <mutex>
#include <semaphore>
#include <utility>
#include <vector>

#include "collector/store/database.h"

namespace anyswipe::collector {

/// A pool of read connections, which never wait for the writer.
class ReadConnectionPool {
 public:
  explicit ReadConnectionPool(std::filesystem::path file) : file_(std::move(file)) {}

  /// Returns `callback(database)`, called within a read transaction, so it sees one snapshot.
  auto read(const auto& callback) {
    const ConnectionLease lease(*this);
    if (!lease.database) lease.database = std::make_unique<Database>(file_);
    const Transaction snapshot(*lease.database, Transaction::kRead);
    return callback(*lease.database);
  }

 private:
  static constexpr int kConnectionCount = 8;

  struct ConnectionLease {
    explicit ConnectionLease(ReadConnectionPool& owner) : pool(owner) {
      pool.availableCount_.acquire();
      const std::lock_guard lock(pool.mutex_);
      database = std::move(pool.idleConnections_.back());
      pool.idleConnections_.pop_back();
    }
    ~ConnectionLease() {
      const std::lock_guard lock(pool.mutex_);
      pool.idleConnections_.push_back(std::move(database));
      pool.availableCount_.release();
    }

    ReadConnectionPool& pool;
    /// Null until it is first needed.
    mutable std::unique_ptr<Database> database;
  };

  std::filesystem::path file_;
  std::counting_semaphore<kConnectionCount> availableCount_{kConnectionCount};
  std::mutex mutex_;
  std::vector<std::unique_ptr<Database>> idleConnections_{kConnectionCount};
};

}  // namespace anyswipe::collector
