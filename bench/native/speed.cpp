// Measures decode latency on one thread, with the bundled English lexicon and context model.
//
//   speed JSON_FILE
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iostream>

#include "bench/native/load_rows.h"
#include "core/base/json.h"
#include "core/decoder/decoder.h"
#include "core/simulation/simulate.h"
#include "core/text/letters.h"
#include "native/assets.h"
#include "native/loading.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::bench {
namespace {

constexpr std::size_t kSwipeCount = 2000;
constexpr std::size_t kWarmUpCount = 100;

struct Timing {
  std::string name;
  double medianMs = 0;
  double p99Ms = 0;
};

/// Returns equal numbers of phrase swipes and word swipes, sampled at even intervals from each
/// file.
std::vector<Row> loadRealSwipes(const std::filesystem::path& dataDirectory) {
  std::vector<Row> sampledRows;
  for (const char* file : {"dev-phrases.jsonl.gz", "dev-words.jsonl.gz"}) {
    const std::vector<Row> rows = loadRows(dataDirectory / "how-we-swipe" / file);
    for (std::size_t i = 0; i < kSwipeCount / 2; ++i) {
      sampledRows.push_back(rows.at(i * rows.size() / (kSwipeCount / 2)));
    }
  }
  return sampledRows;
}

std::vector<Row> simulateSwipes(const Layout& layout, const Lexicon& lexicon) {
  constexpr int kMinWordFrequency = 110;
  Random random(1);
  std::vector<Row> rows;
  while (rows.size() < kSwipeCount) {
    const auto word = static_cast<WordId>(random.uniformIndex(lexicon.size()));
    if (lexicon.frequency(word) < kMinWordFrequency) continue;
    if (const auto keyPath = computeKeyPath(toCodePoints(lexicon.foldedSpelling(word)), layout)) {
      const Stroke stroke = simulateSwipe(*keyPath, sampleTrainingStyle(random), random);
      rows.emplace_back().points = toPoints(stroke, layout);
    }
  }
  return rows;
}

Timing measureLatency(std::string name, const auto& inputs, const auto& work) {
  using Clock = std::chrono::steady_clock;
  for (std::size_t i = 0; i < kWarmUpCount; ++i) work(inputs[i]);
  std::vector<double> latenciesMs;
  for (const auto& input : inputs) {
    const Clock::time_point start = Clock::now();
    work(input);
    latenciesMs.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
  }
  std::ranges::sort(latenciesMs);
  return {std::move(name), latenciesMs[latenciesMs.size() / 2],
          latenciesMs[latenciesMs.size() * 99 / 100]};
}

Query makeQuery(const Row& row) { return {.context = row.context().value_or("")}; }

void benchmarkModel(const std::filesystem::path& file, Decoder& decoder,
                    const std::vector<Row>& rows, std::vector<Timing>& timings) {
  const auto encoder = loadEncoder(file);
  decoder.setModel(encoder->model());
  const std::string name = file.filename().string();
  timings.push_back(measureLatency(name + ", whole decode", rows, [&](const Row& row) {
    return decoder.finish(encoder->run(decoder.prepare(row.points)), makeQuery(row));
  }));

  std::vector<EncoderInput> inputs;
  inputs.reserve(rows.size());
  for (const Row& row : rows) inputs.push_back(decoder.prepare(row.points));
  timings.push_back(measureLatency(name + ", encoder alone", inputs,
                                   [&](const EncoderInput& input) { return encoder->run(input); }));
}

void writeReport(const std::vector<Timing>& timings, std::string_view kind, const char* jsonFile) {
  std::print(std::cout, "Native, one thread, {} {} swipes\n{:<32}{:>10}{:>10}{:>14}\n", kSwipeCount,
             kind, "", "median ms", "99th ms", "median ratio");
  Json json{{"version", 1}, {"swipes", kSwipeCount}, {"kind", kind}};
  for (const Timing& timing : timings) {
    const double ratio = timing.medianMs / timings.front().medianMs;
    std::print(std::cout, "{:<32}{:>10.3f}{:>10.3f}{:>14.2f}\n", timing.name, timing.medianMs,
               timing.p99Ms, ratio);
    json["timings"].push_back({{"name", timing.name},
                               {"median_ms", timing.medianMs},
                               {"p99_ms", timing.p99Ms},
                               {"ratio", ratio}});
  }
  writeFile(jsonFile, json.dump(2) + '\n');
  std::cout << "As JSON: " << jsonFile << '\n';
}

void measureSpeed(const char* jsonFile) {
  const auto layout = loadLayout(kLayouts.get("qwerty"));
  const auto lexicon = loadLexicon(kLexicons.get("en"));
  Decoder decoder(*layout, lexicon, nativeUnicode());
  decoder.setContextModel(loadContextModel(kContextModels.get("en")));

  const char* dataDirectory = std::getenv("ANYSWIPE_DATA");
  const bool hasRealData = dataDirectory != nullptr && *dataDirectory != '\0';
  const std::vector<Row> rows =
      hasRealData ? loadRealSwipes(dataDirectory) : simulateSwipes(*layout, *lexicon);

  std::vector<Timing> timings;
  benchmarkModel(kModels.get(kDefaultModel), decoder, rows, timings);
  if (const auto paper = kModels.find("paper")) benchmarkModel(*paper, decoder, rows, timings);
  timings.push_back(measureLatency("SHARK2 templates", rows, [&](const Row& row) {
    return decoder.matchTemplates(row.points, makeQuery(row));
  }));
  writeReport(timings, hasRealData ? "real" : "simulated", jsonFile);
}

}  // namespace
}  // namespace anyswipe::bench

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: speed JSON_FILE");
  anyswipe::bench::measureSpeed(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
