#include "cli/evaluation/file_checks.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "core/base/error.h"
#include "core/text/plain_text.h"
#include "native/files.h"

namespace anyswipe::cli {
namespace {

namespace fs = std::filesystem;

void checkReportIsNoInput(const EvalOptions& options, const fs::path& target) {
  const DecodeOptions& decoding = options.decoding;
  std::vector<std::string> inputs = decoding.files;
  inputs.append_range(decoding.lexicons);
  inputs.insert(inputs.end(),
                {decoding.layout, decoding.model, options.baselineModel, options.predictionsFile});
  for (const std::string& input : inputs) {
    const fs::path path = input == "-" ? "/dev/stdin" : input;
    std::error_code ignoredError;
    // writeFile() writes the ".partial" file first.
    if (fs::equivalent(path, target, ignoredError) ||
        fs::equivalent(path, target.string() + ".partial", ignoredError)) {
      throw Error(fmt::format("--report {} would overwrite the input {}", options.reportFile,
                              input == "-" ? "on standard input" : input));
    }
  }
}

bool isHtmlFile(const fs::path& file) {
  constexpr std::string_view kDoctype = "<!doctype html";
  const std::string extension = toAsciiLowerCase(file.extension().string());
  return extension == ".html" || extension == ".htm" ||
         toAsciiLowerCase(InputFile(file).readAll(kDoctype.size())).starts_with(kDoctype);
}

void checkReportFile(const EvalOptions& options) {
  const std::string& name = options.reportFile;
  const auto throwWriteError = [&](std::error_code error) {
    throw Error(fmt::format("cannot write --report {}: {}", name, error.message()));
  };
  if (name == "-") throw Error("--report needs a file name: standard output is used for the table");
  std::error_code error;
  if (fs::is_other(name, error)) return;  // a device or a pipe
  const fs::path target = fs::weakly_canonical(fs::absolute(name), error);
  if (error) throwWriteError(error);

  checkReportIsNoInput(options, target);
  if (fs::is_directory(target)) throwWriteError(std::make_error_code(std::errc::is_a_directory));
  // The trailing slash makes access() fail if the parent is not a directory.
  if (access((target.parent_path() / "").c_str(), W_OK) != 0)
    throwWriteError({errno, std::generic_category()});
  // This protects the layouts that rows name, and the first file in `--report *.jsonl`.
  if (fs::exists(target) && !fs::is_empty(target) && !isHtmlFile(target)) {
    throw Error(fmt::format(
        "--report {} would overwrite a file that is not HTML: give a name that ends in .html",
        name));
  }
}

}  // namespace

void checkFileOptions(const EvalOptions& options) {
  if (options.predictionsFile == "-" && std::ranges::contains(options.decoding.files, "-"))
    throw Error("--predictions and the rows cannot both be read from standard input");
  if (!options.reportFile.empty()) checkReportFile(options);
}

}  // namespace anyswipe::cli
