#include "native/loading.h"

#include <fmt/format.h>

#include <string>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/lexicon/lexicon_file.h"
#include "native/files.h"
#include "native/markup.h"
#include "native/utf8proc_unicode.h"
#include "native/zip_archive.h"

namespace anyswipe {
namespace {

// These limit the decompressed size, because a small gzip file can expand to any size. The word
// list limit fits the maximum word count in the most verbose format.
constexpr std::size_t kMaxWordListBytes = 256'000'000;
constexpr std::size_t kMaxModelBytes = 64'000'000;

auto loadFile(const std::filesystem::path& file, std::size_t maxBytes, const auto& parse) {
  InputFile input(file);
  const std::string bytes = input.readAll(maxBytes);
  try {
    if (bytes.size() > maxBytes) {
      throw Error(fmt::format("it is larger than the limit of {} MB", maxBytes / 1'000'000));
    }
    return parse(bytes);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", input.name(), error.what()));
  }
}

}  // namespace

ImportedLayout importLayoutFile(const std::filesystem::path& file, ImportOptions options) {
  return loadFile(file, limits::kMaxLayoutBytes, [&](std::string_view text) {
    return importLayout(text, getNativeFormatServices(), options);
  });
}

std::shared_ptr<const Layout> loadLayout(const std::filesystem::path& file) {
  return std::make_shared<Layout>(importLayoutFile(file).layout);
}

std::shared_ptr<const Lexicon> loadLexicon(const std::filesystem::path& file) {
  return loadFile(file, kMaxWordListBytes, [](std::string_view bytes) {
    const std::string extracted =
        isZipArchive(bytes) ? extractSingleFile(bytes, kMaxWordListBytes) : "";
    return std::make_shared<Lexicon>(
        readLexicon(isZipArchive(bytes) ? extracted : bytes, nativeUnicode()));
  });
}

std::shared_ptr<const ContextModel> loadContextModel(const std::filesystem::path& file) {
  return loadFile(file, kMaxModelBytes,
                  [](std::string_view bytes) { return std::make_shared<ContextModel>(bytes); });
}

std::shared_ptr<const Encoder> loadEncoder(const std::filesystem::path& file) {
  return loadFile(file, kMaxModelBytes,
                  [](std::string_view bytes) { return std::make_shared<Encoder>(bytes); });
}

}  // namespace anyswipe
