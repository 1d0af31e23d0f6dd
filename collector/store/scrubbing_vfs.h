// secure_delete zeroes a deleted row in place. But when SQLite rebalances a B-tree, it moves rows
// and leaves copies in the unallocated region of a page, where they survive the row's deletion.
// VACUUM would clear them by rewriting the whole file; this VFS zeroes that region in each page it
// writes.
#pragma once

namespace anyswipe::collector {

/// Up to this many pages (137 GB), and without auto_vacuum, a page's first byte identifies whether
/// it is a B-tree page.
inline constexpr int kMaxScrubbedPageCount = (1 << 25) - 1;

/// Registers the VFS on the first call, and returns its name. It wraps SQLite's default VFS.
const char* registerScrubbingVfs();

}  // namespace anyswipe::collector
