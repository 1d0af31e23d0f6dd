// A thin wrapper of SQLite's C API that reports errors as exceptions.
#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace anyswipe::collector {

struct Blob {
  std::string_view bytes;
};

/// One execution of a prepared statement. A column's string_view is valid until the next row.
class Query {
 public:
  template <class... Values>
  explicit Query(sqlite3_stmt* statement, const Values&... values) : statement_(statement) {
    (bind(values), ...);
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query();

  /// Advances to the next row. Returns false if there is none.
  bool next();

  [[nodiscard]] bool isNull(int column) const;
  [[nodiscard]] std::int64_t getInteger(int column) const;
  [[nodiscard]] double getReal(int column) const;
  /// Returns the bytes of a TEXT or BLOB column, or an empty view for NULL.
  [[nodiscard]] std::string_view getText(int column) const;

 private:
  void bindInteger(std::int64_t value);
  void bind(std::integral auto value) { bindInteger(static_cast<std::int64_t>(value)); }
  void bind(double value);
  void bind(std::string_view text);
  void bind(Blob blob);
  void bind(std::nullopt_t);
  template <class Value>
  void bind(const std::optional<Value>& value) {
    value ? bind(*value) : bind(std::nullopt);
  }

  sqlite3_stmt* statement_;
  int boundCount_ = 0;
};

/// A connection, for one thread at a time. Methods throw StoreError::kStorageFull if the disk is
/// full, and otherwise a DatabaseError.
class Database {
 public:
  /// `file` must exist. Opening does not modify it.
  explicit Database(const std::filesystem::path& file);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  /// `sql` must be a string literal, because the prepared statement is cached by its address. Only
  /// one Query per statement may exist at a time.
  template <class... Values>
  Query query(const char* sql, const Values&... values) {
    return Query(prepare(sql), values...);
  }
  template <class... Values>
  void execute(const char* sql, const Values&... values) {
    query(sql, values...).next();
  }
  /// queryInteger() and queryText() return the first column of the first row, or nullopt if it is
  /// absent or NULL.
  template <class... Values>
  std::optional<std::int64_t> queryInteger(const char* sql, const Values&... values) {
    Query row = query(sql, values...);
    return row.next() && !row.isNull(0) ? std::optional(row.getInteger(0)) : std::nullopt;
  }
  template <class... Values>
  std::optional<std::string> queryText(const char* sql, const Values&... values) {
    Query row = query(sql, values...);
    return row.next() && !row.isNull(0) ? std::optional<std::string>(row.getText(0)) : std::nullopt;
  }
  void executeScript(const std::string& sql);

  [[nodiscard]] std::int64_t getLastRowId() const;
  [[nodiscard]] std::size_t getChangedRowCount() const;
  /// The number of rows changed since the connection was opened.
  [[nodiscard]] std::int64_t getTotalChangeCount() const;
  [[nodiscard]] bool inTransaction() const;
  void rollBack() noexcept;

  /// Extends the file to hold the current transaction's pages. Otherwise a commit could succeed
  /// whose checkpoint finds no space, and the write-ahead log could never be emptied.
  void preallocatePages();

  /// Checkpoints and truncates the write-ahead log, so that no old page remains in either file.
  /// Returns false if a reader is still active after `timeout`, or if the disk is full.
  bool checkpointWal(std::chrono::milliseconds timeout) noexcept;

 private:
  sqlite3_stmt* prepare(const char* sql);
  void close();

  sqlite3* handle_ = nullptr;
  std::unordered_map<const char*, sqlite3_stmt*> statements_;
};

/// Rolls back unless it is committed.
class Transaction {
 public:
  enum Kind { kRead, kWrite };

  Transaction(Database& database, Kind kind) : database_(database) {
    database.execute(kind == kWrite ? "BEGIN IMMEDIATE" : "BEGIN");
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() { database_.rollBack(); }

  void commit() { database_.execute("COMMIT"); }

 private:
  Database& database_;
};

}  // namespace anyswipe::collector
