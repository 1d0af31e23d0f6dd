#include "collector/store/saved_file.h"

#include <fmt/format.h>

#include "collector/base/crypto.h"
#include "collector/base/json_fields.h"
#include "collector/store/documents.h"
#include "collector/upload/json_with_points.h"
#include "core/corpus/row.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::collector {
namespace {

/// Enough for a hundred thousand swipes.
constexpr std::size_t kMaxSavedValueCount = 2'000'000;
constexpr std::size_t kMaxSniffedRowBytes = 1'000'000;

JsonWithPoints readSavedFile(std::string_view text) {
  if (text.size() > kMaxSavedFileBytes) {
    throw Error(fmt::format("the file is over the limit of {} MB", kMaxSavedFileBytes / 1'000'000));
  }
  if (parseRow(text.substr(0, std::min(text.find('\n'), kMaxSniffedRowBytes))).error.empty()) {
    throw Error(
        "the file is a JSON Lines corpus: only a file that the donation page saved can be "
        "imported, because it contains the consent");
  }
  JsonWithPoints parsed = parseJsonWithPoints(text, "the file", kMaxSavedValueCount);
  Json& file = parsed.root;
  if (!file.is_object() || file["kind"] != "anyswipe-donation") {
    throw Error("the file is not one that the donation page saved");
  }
  // Version 2 only adds fields, which an older importer would have dropped silently.
  if (const double version = getNumberField(file, "version", "the file");
      version != 1 && version != 2) {
    throw Error(fmt::format("the file has format version {}, and this Anyswipe reads only 1 and 2",
                            version));
  }
  if (!file["donor"].is_string() || !isSha256Hex(file["donor"].get<std::string>())) {
    throw Error("\"donor\" must be a SHA-256, as 64 lowercase hexadecimal digits");
  }
  if (!file["documents"].is_object()) throw Error("\"documents\" must be an object");
  if (!file["uploads"].is_array()) throw Error("\"uploads\" must be an array");

  for (const auto& [version, document] : file["documents"].items()) {
    try {
      if (!document.is_string() || sha256Hex(document.get<std::string>()) != version) {
        throw Error("SHA-256 mismatch: the text was modified after it was saved");
      }
      validateDocument(document.get<std::string>());
    } catch (const Error& error) {
      throw Error(fmt::format("document {}: {}", Json(version).dump(-1, ' ', true).substr(0, 66),
                              error.what()));
    }
  }
  return parsed;
}

void importUpload(Store& store, const std::string& donor, const Json& body,
                  std::span<const PointList> pointLists, const std::string& errorContext,
                  ImportResult& result) {
  const auto findSet = [&](const std::string& version) { return store.findPromptSet(version); };
  const auto findDesign = [&](const std::string& version) { return store.findDesign(version); };
  try {
    const UploadResult stored =
        store.addUpload(donor, readUpload(body, pointLists, findSet, nativeUnicode(), findDesign));
    result.addedCount += stored.addedCount;
    result.duplicateCount += stored.storedKeys.size() - stored.addedCount;
    result.rejectedCount += stored.rejectedSwipes.size();
    for (const RejectedSwipe& swipe : stored.rejectedSwipes) {
      result.errorMessages.push_back(fmt::format(
          "{}, {} {}: {}", errorContext, getField(body, "trials").empty() ? "swipe" : "trial",
          swipe.key.empty() ? "with no key" : swipe.key, swipe.message));
    }
  } catch (const Error& error) {
    const auto* storeError = dynamic_cast<const StoreError*>(&error);
    if (storeError != nullptr && storeError->reason() != StoreError::kBadSession) throw;
    result.rejectedCount += getField(body, "swipes").size() + getField(body, "trials").size();
    result.errorMessages.push_back(fmt::format("{}: {}", errorContext, error.what()));
  }
}

}  // namespace

ImportResult importSavedFile(Store& store, std::string_view text) {
  const auto [file, pointLists] = readSavedFile(text);
  for (const Json& document : file["documents"]) store.addDocument(document.get<std::string>());
  ImportResult result;
  std::size_t uploadNumber = 0;
  for (const Json& body : file["uploads"]) {
    importUpload(store, file["donor"], body, pointLists, fmt::format("upload {}", ++uploadNumber),
                 result);
  }
  return result;
}

}  // namespace anyswipe::collector
