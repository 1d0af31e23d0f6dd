#include "cli/decoding/file_decoder.h"

#include <algorithm>
#include <future>
#include <memory>
#include <optional>
#include <utility>

#include "core/base/error.h"

namespace anyswipe::cli {
namespace {

/// A revision chooses among the candidates, so --top 1 must not limit them.
constexpr std::size_t kMinRevisionCandidateCount = 10;

}  // namespace

/// The state of one row. If an exception destroys it, its promises release the next row's thread.
struct FileDecoder::Job {
  /// What a row passes to the next, which another thread may be decoding at the same time.
  struct RunLink {
    /// Available before `words`, so that the first row of a run does not wait for the previous run.
    std::shared_future<Row> row;
    std::shared_future<std::vector<TypedWord>> words;
  };

  DecodedRow result;
  /// Unset unless the previous row is in the same run, once that is known.
  std::optional<RunLink> previous;
  std::promise<Row> rowPromise;
  std::promise<std::vector<TypedWord>> wordsPromise;
  /// By engine index: the previous row's new candidates, or none if they did not change.
  std::vector<std::vector<Candidate>> revisedCandidates;

  /// Waits for the previous row of the run to be decoded.
  [[nodiscard]] std::string computeContext(std::size_t engineIndex) const {
    if (!previous) return std::string(result.row.context().value_or(""));
    return extendContext(previous->row.get(), previous->words.get()[engineIndex], result.row);
  }
};

FileDecoder::FileDecoder(const DecodeOptions& options)
    : useContext_(options.usesContext || options.revises),
      revises_(options.revises),
      candidateCount_(options.candidateCount) {
  addEngine(options);
}

void FileDecoder::decodeFile(const RowsFile& file, const ResourceGetter& getResources,
                             const ResultHandler& handleResult, bool showProgress) {
  std::optional<DecodedRow> pending;
  const auto flushPending = [&] {
    if (!pending) return;
    DecodedRow result = *std::exchange(pending, std::nullopt);
    for (TypedWord& word : result.words)
      word.candidates.resize(std::min(word.candidates.size(), candidateCount_));
    handleResult(std::move(result));
  };
  const auto finishJob = [&](Job& job) {
    for (std::size_t i = 0; pending && i < engines_.size(); ++i) {
      if (!job.revisedCandidates[i].empty())
        pending->words[i].candidates = std::move(job.revisedCandidates[i]);
    }
    flushPending();
    const bool isRevisable = revises_ && job.result.row.wordIndex && job.result.row.error.empty();
    pending = std::move(job.result);
    if (!isRevisable) flushPending();
  };

  std::optional<Job::RunLink> lastLink;
  const auto createHandler = [&]() -> RowsFile::RowHandler {
    auto job = std::make_shared<Job>();
    if (revises_) {
      job->previous = std::exchange(
          lastLink, Job::RunLink{job->rowPromise.get_future(), job->wordsPromise.get_future()});
    }
    return [&, job](Row row, std::size_t line, std::size_t workerIndex) -> FinishStage {
      job->result.row = std::move(row);
      job->result.line = line;
      decodeRow(*job, getResources, workerIndex);
      return [&, job] { finishJob(*job); };
    };
  };
  try {
    file.forEachRow(createHandler, showProgress);
  } catch (const Error&) {
    flushPending();  // the rows before a read error are still output
    throw;
  }
  flushPending();
}

void FileDecoder::decodeRow(Job& job, const ResourceGetter& getResources, std::size_t workerIndex) {
  DecodedRow& result = job.result;
  if (revises_) job.rowPromise.set_value(result.row);
  if (job.previous && !continuesRun(job.previous->row.get(), result.row)) job.previous.reset();
  result.words.resize(engines_.size());
  job.revisedCandidates.resize(engines_.size());
  try {
    if (result.row.error.empty()) {
      result.resources = getResources(result.row);
      for (std::size_t i = 0; i < engines_.size(); ++i) decodeWithEngine(job, i, workerIndex);
    }
  } catch (const Error& error) {
    result.row.error = error.what();
  }
  if (!revises_) return;
  // The run continues after an invalid row, whose word is then missing from the context.
  for (std::size_t i = 0; i < engines_.size(); ++i) {
    if (result.words[i].candidates.empty()) result.words[i].context = job.computeContext(i);
  }
  job.wordsPromise.set_value(result.words);
}

void FileDecoder::decodeWithEngine(Job& job, std::size_t engineIndex, std::size_t workerIndex) {
  const Row& row = job.result.row;
  Engine& engine = engines_[engineIndex];
  TypedWord& word = job.result.words[engineIndex];
  const std::size_t count = std::max(candidateCount_, revises_ ? kMinRevisionCandidateCount : 0);
  const auto getQuery = [&] {
    if (useContext_) word.context = job.computeContext(engineIndex);
    return Query{
        .context = word.context, .useContext = useContext_ && row.wordIndex, .count = count};
  };
  word.candidates = engine.decode(row.points, job.result.resources, getQuery, workerIndex);
  if (!job.previous) return;

  const Row& previousRow = job.previous->row.get();
  TypedWord previousWord = job.previous->words.get()[engineIndex];
  const bool isNextWord = row.wordIndex == previousRow.wordIndex.value_or(0) + 1;
  if (!isNextWord || previousWord.candidates.empty()) return;
  auto revision = engine.revise(previousWord.candidates, word.candidates,
                                {.context = previousWord.context, .count = count}, workerIndex);
  if (!revision) return;
  previousWord.candidates = std::move(revision->previous);
  word = {extendContext(previousRow, previousWord, row), std::move(revision->next)};
  job.revisedCandidates[engineIndex] = std::move(previousWord.candidates);
}

}  // namespace anyswipe::cli
