#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <memory>

#include "collector/base/crypto.h"
#include "collector/store/store.h"
#include "native/files.h"
#include "tests/support/fixtures.h"

namespace anyswipe::collector {

inline auto throwsStoreError(StoreError::Reason reason) {
  return testing::Throws<StoreError>(testing::Property(&StoreError::reason, reason));
}

/// A Store in a temporary directory, with a fake clock.
class StoreFixture : public testing::Test {
 protected:
  static constexpr std::int64_t kStartMs = 1'799'002'800'000;

  StoreFixture() {
    reopenStore();
    consent = addConsent("null");
    prompts =
        store->addDocument(writePromptSet({true, "en", "Tests", "CC0", {"one two", "three"}}));
  }
  ~StoreFixture() override {
    store.reset();
    std::filesystem::remove_all(root);
  }

  void reopenStore() {
    store.reset();
    store = std::make_unique<Store>(directory, StoreOptions{.clock = [this] { return nowMs; }});
  }

  std::string addConsent(std::string_view retentionDays) {
    return store->addDocument(fmt::format(
        R"({{"kind": "consent", "licence": "MIT", "retention_days": {}}})", retentionDays));
  }

  static std::string makeDonorHash(int donorIndex) { return sha256Hex(std::to_string(donorIndex)); }

  /// Returns swipes `first` to `first + count - 1` of the session `key`, one second apart.
  [[nodiscard]] Upload makeUpload(int count, int first = 0,
                                  const std::string& key = "session") const {
    Upload upload{{key, consent, "en", qwerty, "touch", "phone", 60, 390, 160, "full", {}}, {}, {}};
    for (int i = first; i < first + count; ++i) {
      const double startMs = kStartMs + 1000.0 * i;
      upload.swipes.push_back(
          {.key = fmt::format("swipe-{}", i),
           .promptSetVersion = prompts,
           .itemIndex = static_cast<std::size_t>(i % 2),
           .sentence = "one two",
           .word = "one",
           .timestampMs = kStartMs + 1000 * i + 400,
           .orientation = "portrait-primary",
           .points = {{0.1, 1.0 / 3, startMs + 0.3}, {0.7, 0.5, startMs + 300.1}},
           .distance = 20,
           .fingerprint = std::nullopt});
    }
    return upload;
  }

  [[nodiscard]] std::string getSessionId(int donorIndex, int index = 0) const {
    return store->listDonorSessions(makeDonorHash(donorIndex)).at(index).publicId;
  }

  [[nodiscard]] std::int64_t countDonorSwipes(int donorIndex) const {
    std::int64_t swipeCount = 0;
    for (const SessionRecord& session : store->listDonorSessions(makeDonorHash(donorIndex))) {
      swipeCount += session.swipeCount;
    }
    return swipeCount;
  }

  /// Returns the concatenated contents of all files in the data directory.
  [[nodiscard]] std::string readAllFileBytes() const {
    std::string bytes;
    for (const auto& file : std::filesystem::recursive_directory_iterator(directory)) {
      if (file.is_regular_file()) bytes += readFile(file);
    }
    return bytes;
  }

  const std::filesystem::path root =
      std::filesystem::temp_directory_path() / ("anyswipe-" + generateRandomToken(8));
  const std::filesystem::path directory = root / "data";
  const Layout qwerty = test::loadBuiltInLayout("qwerty");
  std::int64_t nowMs = kStartMs;
  std::unique_ptr<Store> store;
  std::string consent;
  std::string prompts;
};

}  // namespace anyswipe::collector
