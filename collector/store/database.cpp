#include "collector/store/database.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <cerrno>

#include "collector/store/scrubbing_vfs.h"
#include "collector/store/store_error.h"

namespace anyswipe::collector {
namespace {

/// How long to wait for another process's transaction.
constexpr int kBusyTimeoutMs = 30'000;

[[noreturn]] void throwLastError(sqlite3* handle) {
  const int code = sqlite3_errcode(handle);
  // SQLite reports an exceeded quota or file size limit as a generic I/O error, not SQLITE_FULL.
  if (code == SQLITE_FULL ||
      (code == SQLITE_IOERR &&
       (isOutOfSpace(errno) || isOutOfSpace(sqlite3_system_errno(handle))))) {
    throw makeStorageFullError();
  }
  const char* file = sqlite3_db_filename(handle, "main");
  throw DatabaseError(
      fmt::format("{}: {}", file != nullptr ? file : "the database", sqlite3_errmsg(handle)));
}

/// SQLite would bind a null pointer as NULL, not as an empty string.
const char* getNonNullData(std::string_view text) { return text.empty() ? "" : text.data(); }

}  // namespace

Query::~Query() {
  sqlite3_reset(statement_);
  sqlite3_clear_bindings(statement_);
}

bool Query::next() {
  errno = 0;
  const int status = sqlite3_step(statement_);
  if (status != SQLITE_ROW && status != SQLITE_DONE) throwLastError(sqlite3_db_handle(statement_));
  return status == SQLITE_ROW;
}

bool Query::isNull(int column) const {
  return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::int64_t Query::getInteger(int column) const {
  return sqlite3_column_int64(statement_, column);
}

double Query::getReal(int column) const { return sqlite3_column_double(statement_, column); }

std::string_view Query::getText(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  if (bytes == nullptr) return "";
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Query::bindInteger(std::int64_t value) {
  sqlite3_bind_int64(statement_, ++boundCount_, value);
}

void Query::bind(double value) { sqlite3_bind_double(statement_, ++boundCount_, value); }

void Query::bind(std::string_view text) {
  if (sqlite3_bind_text64(statement_, ++boundCount_, getNonNullData(text), text.size(),
                          SQLITE_TRANSIENT, SQLITE_UTF8) != SQLITE_OK) {
    throwLastError(sqlite3_db_handle(statement_));
  }
}

void Query::bind(Blob blob) {
  if (sqlite3_bind_blob64(statement_, ++boundCount_, getNonNullData(blob.bytes), blob.bytes.size(),
                          SQLITE_TRANSIENT) != SQLITE_OK) {
    throwLastError(sqlite3_db_handle(statement_));
  }
}

void Query::bind(std::nullopt_t) { sqlite3_bind_null(statement_, ++boundCount_); }

Database::Database(const std::filesystem::path& file) {
  try {
    if (sqlite3_open_v2(std::filesystem::absolute(file).c_str(), &handle_,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                        registerScrubbingVfs()) != SQLITE_OK) {
      throw DatabaseError(fmt::format("{}: {}", file.string(), sqlite3_errmsg(handle_)));
    }
    sqlite3_busy_timeout(handle_, kBusyTimeoutMs);
    // Temporary files would store swipes where erasures do not reach them.
    executeScript(fmt::format(
        "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;"
        "PRAGMA temp_store = MEMORY; PRAGMA max_page_count = {}",
        kMaxScrubbedPageCount));
    if (queryInteger("PRAGMA auto_vacuum") != 0) {
      throw DatabaseError(file.string() +
                          " has auto_vacuum on; in sqlite3, run: PRAGMA auto_vacuum = 0; VACUUM;");
    }
  } catch (...) {
    close();
    throw;
  }
}

Database::~Database() { close(); }

void Database::close() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(handle_);
}

sqlite3_stmt* Database::prepare(const char* sql) {
  sqlite3_stmt*& statement = statements_[sql];
  if (statement == nullptr && sqlite3_prepare_v3(handle_, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                                 &statement, nullptr) != SQLITE_OK) {
    throwLastError(handle_);
  }
  return statement;
}

void Database::executeScript(const std::string& sql) {
  errno = 0;
  if (sqlite3_exec(handle_, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
    throwLastError(handle_);
}

std::int64_t Database::getLastRowId() const { return sqlite3_last_insert_rowid(handle_); }

std::size_t Database::getChangedRowCount() const { return sqlite3_changes(handle_); }

std::int64_t Database::getTotalChangeCount() const { return sqlite3_total_changes64(handle_); }

bool Database::inTransaction() const { return sqlite3_get_autocommit(handle_) == 0; }

void Database::rollBack() noexcept {
  if (inTransaction()) sqlite3_exec(handle_, "ROLLBACK", nullptr, nullptr, nullptr);
}

void Database::preallocatePages() {
  // Under a file size limit, these pages are the only space for an erasure's tombstones.
  constexpr int kSparePageCount = 4;
  int pageBytes = static_cast<int>(*queryInteger("PRAGMA page_size"));
  sqlite3_int64 fileBytes = (*queryInteger("PRAGMA page_count") + kSparePageCount) * pageBytes;
  // SQLite ignores the size hint for a file that has no chunk size.
  sqlite3_file_control(handle_, "main", SQLITE_FCNTL_CHUNK_SIZE, &pageBytes);
  if (sqlite3_file_control(handle_, "main", SQLITE_FCNTL_SIZE_HINT, &fileBytes) != SQLITE_OK) {
    throw makeStorageFullError();
  }
}

bool Database::checkpointWal(std::chrono::milliseconds timeout) noexcept {
  sqlite3_busy_timeout(handle_, static_cast<int>(timeout.count()));
  const int status =
      sqlite3_wal_checkpoint_v2(handle_, "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  sqlite3_busy_timeout(handle_, kBusyTimeoutMs);
  // Cached pages are not scrubbed, and would write stale copies of rows back into the WAL.
  if (status == SQLITE_OK) sqlite3_db_release_memory(handle_);
  return status == SQLITE_OK;
}

}  // namespace anyswipe::collector
