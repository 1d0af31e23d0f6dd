#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <unordered_set>

#include "cli/commands/shared_options.h"
#include "cli/commands/subcommands.h"
#include "cli/decoding/resource_cache.h"
#include "cli/decoding/rows_file.h"
#include "cli/support/output.h"
#include "core/base/error.h"
#include "core/corpus/row_validation.h"
#include "core/text/plain_text.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {
namespace {

struct CorpusCheckOptions {
  std::vector<std::string> files;
};

constexpr std::size_t kMaxListedNameCount = 20;
/// Limits memory use if every row names a different layout or language.
constexpr std::size_t kMaxCountedNameCount = 10'000;

/// A set of row ids. Ids are nearly always increasing, and those are stored in a sorted vector,
/// which is smaller than a hash table.
class RowIdSet {
 public:
  bool insert(std::int64_t id) {
    if (!increasingIds_.empty() && id <= increasingIds_.back()) {
      return !std::ranges::binary_search(increasingIds_, id) && outOfOrderIds_.insert(id).second;
    }
    increasingIds_.push_back(id);
    return true;
  }

 private:
  std::vector<std::int64_t> increasingIds_;
  std::unordered_set<std::int64_t> outOfOrderIds_;
};

/// Counts the rows for each name, such as a language, a layout or a warning.
class RowCounter {
 public:
  struct Entry {
    std::string name;
    std::size_t firstLine = 0;
    std::size_t rowCount = 0;
  };

  void add(const std::string& name, std::size_t line) {
    if (entries_.size() < kMaxCountedNameCount || entries_.contains(name)) {
      ++entries_.try_emplace(name, name, line).first->second.rowCount;
    }
  }
  [[nodiscard]] std::vector<Entry> getMostFrequentEntries() const {
    std::vector<Entry> entries;
    entries.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) entries.push_back(entry);
    std::ranges::stable_sort(entries, std::greater(), &Entry::rowCount);
    entries.resize(std::min(entries.size(), kMaxListedNameCount));
    return entries;
  }
  [[nodiscard]] std::string formatList() const {
    std::string text;
    for (const Entry& entry : getMostFrequentEntries()) {
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", toJsonString(entry.name),
                          entry.rowCount);
    }
    return entries_.size() > kMaxListedNameCount
               ? fmt::format("{} and {} more", text, entries_.size() - kMaxListedNameCount)
               : text;
  }

 private:
  std::map<std::string, Entry> entries_;
};

struct CorpusSummary {
  std::size_t validRowCount = 0;
  std::size_t invalidRowCount = 0;
  std::size_t twoFingerRowCount = 0;
  std::size_t pointCount = 0;
  RowIdSet ids;
  std::unordered_set<std::size_t> sessionHashes;
  RowCounter languages;
  RowCounter layouts;
  RowCounter warnings;

  void add(const Row& row, const RowValidationResult& validation, std::size_t line) {
    ++validRowCount;
    twoFingerRowCount += row.hasTwoFingers ? 1 : 0;
    pointCount += row.points.size();
    sessionHashes.insert(std::hash<std::string>()(row.session));
    languages.add(row.language.empty() ? "en" : toAsciiLowerCase(row.language), line);
    layouts.add(row.layout.empty() ? "qwerty" : row.layout, line);
    for (const std::string& warning : validation.warnings) warnings.add(warning, line);
    if (!ids.insert(std::strtoll(row.id.c_str(), nullptr, 10)))
      warnings.add("an earlier row has this id", line);
  }

  void printReport(const std::string& path) const {
    for (const RowCounter::Entry& warning : warnings.getMostFrequentEntries()) {
      std::cerr << fmt::format("anyswipe: {}: warning for {} rows, the first on line {}: {}\n",
                               path, warning.rowCount, warning.firstLine, warning.name);
    }
    print(fmt::format("{}: {} good rows, {} bad\n", path, validRowCount, invalidRowCount));
    if (validRowCount == 0) return;
    print(fmt::format(
        "  sessions   {}\n  points     {:.1f} a row\n  two-finger {}\n  languages  "
        "{}\n  layouts    {}\n",
        sessionHashes.size(), static_cast<double>(pointCount) / static_cast<double>(validRowCount),
        twoFingerRowCount, languages.formatList(), layouts.formatList()));
  }
};

bool checkCorpusFile(const std::string& path) {
  ResourceCache resourceCache({});
  CorpusSummary summary;
  const auto handleRow = [&](Row row, std::size_t line,
                             std::size_t /*workerIndex*/) -> FinishStage {
    std::shared_ptr<const Layout> layout;
    std::string layoutError;
    try {
      if (row.error.empty()) layout = resourceCache.getLayout(row, path);
    } catch (const Error& error) {
      layoutError = error.what();
    }
    RowValidationResult validation = validateRow(row, layout.get(), nativeUnicode());
    if (!layoutError.empty()) validation.warnings.push_back(layoutError);
    return [&, line, row = std::move(row), validation = std::move(validation)] {
      if (validation.error.empty()) return summary.add(row, validation, line);
      ++summary.invalidRowCount;
      std::cerr << fmt::format("anyswipe: {}, line {}: {}\n", path, line, validation.error);
    };
  };
  RowsFile(path, parseRow).forEachRow(handleRow, true);
  summary.printReport(path);
  return summary.invalidRowCount == 0;
}

int checkCorpus(const CorpusCheckOptions& options) {
  int status = kSuccess;
  for (const std::string& path : options.files) {
    try {
      if (!checkCorpusFile(path)) status = std::max(status, kPartialSuccess);
    } catch (const Error& error) {
      std::cerr << "anyswipe: " << error.what() << '\n';
      status = kFailure;
    }
  }
  return status;
}

}  // namespace

void addCorpusCheckSubcommand(CLI::App& parent) {
  CLI::App& command =
      *parent.add_subcommand("check", "Report invalid rows, and summarize the valid ones");
  CorpusCheckOptions& options = setHandler(command, checkCorpus);
  addRowFilesOption(command, options.files);
}

}  // namespace anyswipe::cli
