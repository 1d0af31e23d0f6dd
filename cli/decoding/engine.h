#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cli/decoding/decode_options.h"
#include "cli/decoding/resource_cache.h"
#include "core/decoder/decoder.h"

namespace anyswipe::cli {

/// Decodes swipes with the neural or the template engine. Each worker thread has its own Decoder.
class Engine {
 public:
  explicit Engine(const DecodeOptions& options);

  /// Throws an Error if the swipe cannot be decoded. `getQuery` is called after the encoder has
  /// run, so that it can wait for the result of another swipe without delaying the encoder.
  std::vector<Candidate> decode(std::span<const Point> points, const DecodeResources& resources,
                                const std::function<Query()>& getQuery, std::size_t workerIndex);
  /// Calls Decoder::revise. `next` must be the result of the worker's last decode() call.
  std::optional<Revision> revise(std::span<const Candidate> previous,
                                 std::span<const Candidate> next, const Query& previousQuery,
                                 std::size_t workerIndex);

 private:
  struct WorkerState {
    std::optional<Decoder> decoder;
    DecodeResources resources;
  };

  /// Returns the worker's decoder, after creating it or updating the resources that changed.
  Decoder& configureDecoder(const DecodeResources& resources, WorkerState& state) const;

  /// Null for the template engine.
  std::shared_ptr<const Encoder> encoder_;
  std::vector<WorkerState> workerStates_;
};

}  // namespace anyswipe::cli
