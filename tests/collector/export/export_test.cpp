#include "collector/export/export.h"

#include "tests/collector/store/store_fixture.h"

namespace anyswipe::collector {
namespace {

namespace fs = std::filesystem;
using test::throwsError;
using CorpusExport = StoreFixture;

TEST_F(CorpusExport, FailureLeavesThePreviousExportUnchanged) {
  store->addUpload(makeDonorHash(1), makeUpload(1));
  exportCorpus(directory, root / "out");
  const auto readOutputFiles = [&] {
    std::map<std::string, std::string> files;
    for (const auto& file : fs::recursive_directory_iterator(root / "out")) {
      files[file.path()] = file.is_directory() ? "" : readFile(file);
    }
    return files;
  };
  const auto before = readOutputFiles();
  store->addUpload(makeDonorHash(1), makeUpload(5));
  const ExportOptions failing{.onRow = [](std::size_t writtenCount, std::size_t /*total*/) {
    if (writtenCount == 3) throw Error("stopped");
  }};
  for (const char* out : {"out", "new"}) {
    EXPECT_THAT([&] { exportCorpus(directory, root / out, failing); }, throwsError("stopped"));
  }
  EXPECT_EQ(readOutputFiles(), before);
  EXPECT_FALSE(fs::exists(root / "new"));
}

TEST_F(CorpusExport, IncludeFlaggedStillOmitsExcludedSessions) {
  store->addUpload(makeDonorHash(1), makeUpload(1));
  store->setReviewStatus({getSessionId(1)}, ReviewStatus::kExclude);
  EXPECT_EQ(exportCorpus(directory, root / "out", {.includeFlagged = true}).getTotalRowCount(), 0);
}

}  // namespace
}  // namespace anyswipe::collector
