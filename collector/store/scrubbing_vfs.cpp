#include "collector/store/scrubbing_vfs.h"

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <mutex>

namespace anyswipe::collector {
namespace {

// These follow "B-tree Pages" in sqlite.org/fileformat2.html.
constexpr int kPageBytes = 4096;
using Page = std::array<unsigned char, kPageBytes>;

void scrubPage(Page& page) {
  const bool isLeaf = page[0] == 10 || page[0] == 13;
  const bool isInterior = page[0] == 2 || page[0] == 5;
  if (!isLeaf && !isInterior) return;
  const int cellCount = page[3] << 8 | page[4];
  const int gapStart = (isLeaf ? 8 : 12) + 2 * cellCount;
  const int gapEnd = page[5] << 8 | page[6];
  if (gapStart < gapEnd && gapEnd <= kPageBytes) {
    std::fill(page.begin() + gapStart, page.begin() + gapEnd, 0);
  }
}

struct ScrubbingMethods : sqlite3_io_methods {
  const sqlite3_io_methods* base;
};

int writeScrubbed(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
  const auto write = static_cast<const ScrubbingMethods*>(file->pMethods)->base->xWrite;
  // The first page holds only the schema.
  if (size != kPageBytes || offset == 0 || offset % kPageBytes != 0) {
    return write(file, bytes, size, offset);
  }
  Page page;
  std::memcpy(page.data(), bytes, kPageBytes);
  scrubPage(page);
  return write(file, page.data(), size, offset);
}

const ScrubbingMethods* getScrubbingMethods(const sqlite3_io_methods* base) {
  static std::mutex mutex;
  static std::map<const sqlite3_io_methods*, ScrubbingMethods> methodsByBase;
  const std::lock_guard lock(mutex);
  const auto [entry, isNew] = methodsByBase.try_emplace(base, ScrubbingMethods{*base, base});
  if (isNew) entry->second.xWrite = writeScrubbed;
  return &entry->second;
}

sqlite3_vfs* getDefaultVfs() {
  static sqlite3_vfs* const vfs = sqlite3_vfs_find(nullptr);
  return vfs;
}

int openScrubbed(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags,
                 int* grantedFlags) {
  const int status = getDefaultVfs()->xOpen(getDefaultVfs(), name, file, flags, grantedFlags);
  // WAL frames have checksums, so the WAL is not scrubbed. It is truncated after an erasure.
  if (status == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_DB) != 0) {
    file->pMethods = getScrubbingMethods(file->pMethods);
  }
  return status;
}

}  // namespace

const char* registerScrubbingVfs() {
  static const char* const name = [] {
    static sqlite3_vfs vfs = *getDefaultVfs();
    vfs.zName = "anyswipe-scrubbing";
    vfs.xOpen = openScrubbed;
    sqlite3_vfs_register(&vfs, 0);
    return vfs.zName;
  }();
  return name;
}

}  // namespace anyswipe::collector
