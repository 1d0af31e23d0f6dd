#include "collector/export/export_state.h"

#include <zlib.h>

#include <fstream>

#include "core/base/error.h"
#include "core/base/json.h"
#include "native/files.h"

namespace anyswipe::collector {

ExportState readExportState(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) return {};
  const Json json = parseJson(readFile(file), file.string());
  checkFormatVersion(json, file.string(), 1);
  try {
    ExportState state{.checksums = json.at("checksums")};
    if (json.contains("card")) state.card = json["card"].get<std::string>();
    return state;
  } catch (const Json::exception&) {
    throw Error(
        file.string() +
        R"(: expected "checksums" with a list of integers for each file, and a string "card")");
  }
}

std::string serializeExportState(const ExportState& state) {
  Json json{{"version", 1}, {"checksums", state.checksums}};
  if (state.card) json["card"] = *state.card;
  return json.dump(2) + '\n';
}

std::uint32_t updateChecksum(std::uint32_t checksum, std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view run = bytes.substr(0, bytes.find('\r'));
    checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(run.data()), run.size());
    bytes.remove_prefix(std::min(run.size() + 1, bytes.size()));
  }
  return checksum;
}

std::uint32_t computeFileChecksum(const std::filesystem::path& file) {
  std::ifstream input(file, std::ios::binary);
  std::string buffer(1 << 16, '\0');
  std::uint32_t checksum = 0;
  while (input.read(buffer.data(), std::ssize(buffer)).gcount() > 0) {
    checksum = updateChecksum(checksum, std::string_view(buffer).substr(0, input.gcount()));
  }
  if (!input.eof()) throw Error("cannot read " + file.string());
  return checksum;
}

}  // namespace anyswipe::collector
