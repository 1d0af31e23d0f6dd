#include "cli/decoding/engine.h"

#include <utility>

#include "core/base/error.h"
#include "native/assets.h"
#include "native/ordered_pipeline.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::cli {

Engine::Engine(const DecodeOptions& options) : workerStates_(getWorkerCount()) {
  if (options.engine == kNeuralEngine) {
    encoder_ = loadEncoder(options.model.empty() ? kModels.get(kDefaultModel)
                                                 : kModels.resolve(options.model));
  }
}

Decoder& Engine::configureDecoder(const DecodeResources& resources, WorkerState& state) const {
  // If a call below throws, the decoder is partly configured, and the next row sets everything.
  const DecodeResources previous = std::exchange(state.resources, {});
  if (!state.decoder) {
    Decoder decoder(*resources.layout, resources.lexicons.front(), nativeUnicode());
    if (encoder_) decoder.setModel(encoder_->model());  // throws if the layout is unsupported
    state.decoder = std::move(decoder);
  } else if (resources.layout != previous.layout) {
    state.decoder->setLayout(*resources.layout);
  }
  if (resources.lexicons != previous.lexicons ||
      resources.contextModels != previous.contextModels) {
    state.decoder->setLexicons(resources.lexicons);
    for (std::size_t i = 0; i < resources.contextModels.size(); ++i)
      state.decoder->setContextModel(resources.contextModels[i], i);
  }
  state.resources = resources;
  return *state.decoder;
}

std::vector<Candidate> Engine::decode(std::span<const Point> points,
                                      const DecodeResources& resources,
                                      const std::function<Query()>& getQuery,
                                      std::size_t workerIndex) {
  Decoder& decoder = configureDecoder(resources, workerStates_[workerIndex]);
  std::vector<Candidate> candidates;
  if (encoder_) {
    const std::vector<float> output = encoder_->run(decoder.prepare(points));
    candidates = decoder.finish(output, getQuery());
  } else {
    candidates = decoder.matchTemplates(points, getQuery());
  }
  if (candidates.empty()) {
    throw Error(
        "no candidate for this swipe: if the layout and the lexicon use different scripts, pass "
        "--lexicon");
  }
  return candidates;
}

std::optional<Revision> Engine::revise(std::span<const Candidate> previous,
                                       std::span<const Candidate> next, const Query& previousQuery,
                                       std::size_t workerIndex) {
  std::optional<Decoder>& decoder = workerStates_[workerIndex].decoder;
  return decoder ? decoder->revise(previous, next, previousQuery) : std::nullopt;
}

}  // namespace anyswipe::cli
