// Measures how well simulated swipes predict real ones, and how layouts rank under each simulator.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <iostream>
#include <map>

#include "bench/native/simulation/reports.h"
#include "native/assets.h"

int main(int argc, char** argv) try {
  using namespace anyswipe::bench;
  const std::map<std::string, void (*)(const ReportOptions&)> printersByName{
      {"realism", printRealismReport},
      {"layouts", printLayoutReport},
      {"conditions", printConditionReport}};
  std::vector<std::string> reports{"realism", "layouts", "conditions"};
  ReportOptions options{.dataDirectory = {},
                        .split = "dev",
                        .model = std::string(anyswipe::kDefaultModel),
                        .layouts = {"qwerty", "clearflow", "kasroz", "sohd"},
                        .swipeCount = 10'000};

  CLI::App app("See docs/reference/layout-score.md.", "./run bench simulation");
  app.option_defaults()->always_capture_default();
  app.add_option("reports", reports)->check(CLI::IsMember(printersByName));
  app.add_option("--data", options.dataDirectory)->envname("ANYSWIPE_DATA")->required();
  app.add_option("--split", options.split)->check(CLI::IsMember({"dev", "test"}));
  app.add_option("--model", options.model, "A model's name or file, or \"templates\"");
  app.add_option("--layouts", options.layouts, "Names or files. Ratios are to the first");
  app.add_option("--swipes", options.swipeCount, "Simulated swipes per figure")
      ->check(CLI::Range(1, 1'000'000));
  CLI11_PARSE(app, argc, argv);
  // Each row takes seconds, and appears at once even if the output is redirected.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  for (const std::string& report : reports) printersByName.at(report)(options);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
