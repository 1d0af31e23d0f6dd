#include "native/zip_archive.h"

// Otherwise miniz defines zlib's names as macros.
#define MINIZ_NO_ZLIB_COMPATIBLE_NAMES
#include <fmt/format.h>
#include <miniz/miniz.h>

#include <memory>

#include "core/base/error.h"

namespace anyswipe {

bool isZipArchive(std::string_view bytes) { return bytes.starts_with("PK\x03\x04"); }

std::string extractSingleFile(std::string_view archive, std::size_t maxBytes) {
  mz_zip_archive zip{};
  const std::unique_ptr<mz_zip_archive, decltype(&mz_zip_end)> closer(&zip, mz_zip_end);
  const auto requireSuccess = [&zip](bool hasSucceeded) {
    if (hasSucceeded) return;
    throw Error(fmt::format("the zip archive cannot be read: {}",
                            mz_zip_get_error_string(mz_zip_get_last_error(&zip))));
  };
  requireSuccess(mz_zip_reader_init_mem(&zip, archive.data(), archive.size(), 0));

  mz_zip_archive_file_stat file{};
  std::size_t fileCount = 0;
  for (mz_uint index = 0; index < mz_zip_reader_get_num_files(&zip); ++index) {
    mz_zip_archive_file_stat entry{};
    requireSuccess(mz_zip_reader_file_stat(&zip, index, &entry));
    // macOS adds metadata entries to the archives that it makes.
    if (entry.m_is_directory || std::string_view(entry.m_filename).starts_with("__MACOSX/"))
      continue;
    file = entry;
    ++fileCount;
  }
  if (fileCount != 1) {
    throw Error(
        fmt::format("the zip archive contains {} files, expected 1; "
                    "save a spreadsheet or document as CSV or text",
                    fileCount));
  }
  if (file.m_uncomp_size > maxBytes) {
    throw Error(fmt::format("the uncompressed size of {} bytes exceeds the limit of {} MB",
                            file.m_uncomp_size, maxBytes / 1'000'000));
  }
  std::string contents(file.m_uncomp_size, '\0');
  requireSuccess(
      mz_zip_reader_extract_to_mem(&zip, file.m_file_index, contents.data(), contents.size(), 0));
  return contents;
}

}  // namespace anyswipe
