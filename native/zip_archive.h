#pragma once

#include <string>
#include <string_view>

namespace anyswipe {

bool isZipArchive(std::string_view bytes);

/// Returns the contents of the only file in a zip archive. Throws an Error if the archive is
/// corrupt, does not hold exactly one file, or would decompress to more than `maxBytes`.
std::string extractSingleFile(std::string_view archive, std::size_t maxBytes);

}  // namespace anyswipe
