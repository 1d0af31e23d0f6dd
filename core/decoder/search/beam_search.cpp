#include "core/decoder/search/beam_search.h"

#include <bit>
#include <functional>
#include <limits>

namespace anyswipe {
namespace {

/// Scales the threshold of a full beam, because an extension that is too improbable to enter the
/// beam can still add probability to a prefix that is already in it.
constexpr float kFullBeamThresholdScale = 0.5F;
/// About e^−60. Probabilities further below the best would underflow a float.
constexpr float kMinMarginFactor = 1e-26F;
/// The number of prefixes retained per requested word, regardless of the margin, because most
/// prefixes are not complete words.
constexpr std::size_t kPrefixesPerWord = 3;
/// Widens the margin for a step at which the beam has fewer than `minBeamSize_` prefixes.
constexpr float kUnderfullMarginScale = 1e-3F;

}  // namespace

BeamSearch::BeamSearch(const SearchOptions& options)
    : options_(options),
      lookAhead_(options.lookAheadWeight),
      lengthBonusFactor_(std::exp(options.lengthBonus)),
      slots_(std::bit_ceil(4 * static_cast<std::size_t>(options.beamWidth))) {}

std::span<const SearchHit> BeamSearch::run(const Emissions& symbolEmissions, const Trie& trie,
                                           const KeyMap& keys, std::size_t minHitCount,
                                           SharedBeam sharedBeam) {
  if (keys.symbolCount() == 0) return {};
  configure(trie, keys, minHitCount);
  runPass(symbolEmissions, sharedBeam);
  if (hits_.size() < minHitCount) {
    marginFactor_ = kMinMarginFactor;
    runPass(symbolEmissions, {});
  }
  return hits_;
}

std::span<const SearchHit> BeamSearch::findSegments(const Emissions& symbolEmissions,
                                                    const Trie& trie, const KeyMap& keys,
                                                    std::span<const float> entryScores,
                                                    bool endsSwipe) {
  if (keys.symbolCount() == 0) return {};
  configure(trie, keys, 0);
  const int endingStep = startPass(symbolEmissions, endsSwipe);
  // A root that is added later must not outrank, and thus prune, the words that have begun.
  const float rootFactor = lookAhead_.computeFactor(trie.node(Trie::kRoot));
  for (int step = 0; step < symbolEmissions.stepCount(); ++step) {
    if (std::isfinite(entryScores[step])) addRoot(step, entryScores[step], rootFactor);
    advanceBeam(symbolEmissions, step, endingStep);
    if (!endsSwipe || step + 1 == symbolEmissions.stepCount()) collectHits(step + 1);
  }
  return hits_;
}

void BeamSearch::configure(const Trie& trie, const KeyMap& keys, std::size_t minHitCount) {
  trie_ = &trie;
  keys_ = &keys;
  children_.resize(keys.symbolCount());
  beamWidth_ = std::max<std::size_t>(options_.beamWidth, 2 * minHitCount);
  minBeamSize_ = std::min(kPrefixesPerWord * minHitCount, beamWidth_);
  marginFactor_ = std::max(std::exp(-options_.pruneMargin), kMinMarginFactor);
}

void BeamSearch::runPass(const Emissions& symbolEmissions, SharedBeam sharedBeam) {
  const int endingStep = startPass(symbolEmissions, options_.rules == SearchRules::kSumAlignments);
  addRoot(0, 0, 1);
  for (int step = 0; step < symbolEmissions.stepCount() && !beam_.empty(); ++step) {
    if (!sharedBeam.bestScores.empty() && minBeamSize_ == 0) {
      const double logRatio = sharedBeam.bestScores[step] - sharedBeam.logWeight - logScale_;
      sharedThreshold_ = marginFactor_ * std::exp(static_cast<float>(logRatio));
    }
    advanceBeam(symbolEmissions, step, endingStep);
    if (sharedBeam.bestScores.empty() || beam_.empty()) continue;
    float& bestScore = sharedBeam.bestScores[step];
    bestScore = std::max(bestScore, static_cast<float>(logScale_) + sharedBeam.logWeight);
  }
  collectHits(symbolEmissions.stepCount());
}

int BeamSearch::startPass(const Emissions& symbolEmissions, bool endsSwipe) {
  beam_.clear();
  hits_.clear();
  sharedThreshold_ = 0;
  if (endsSwipe) return lookAhead_.computeEndingFactors(symbolEmissions);
  lookAhead_.resetEndingFactors();
  return -1;
}

/// Adds the empty prefix with the log probability `score`, unless it is already more probable.
void BeamSearch::addRoot(int step, float score, float lookAheadFactor) {
  if (beam_.empty()) logScale_ = score;
  if (score > logScale_) {
    const auto scale = static_cast<float>(std::exp(logScale_ - score));
    for (Prefix& prefix : beam_) {
      prefix.endsInBlank *= scale;
      prefix.endsInLetter *= scale;
    }
    logScale_ = score;
  }
  const Prefix root{.node = Trie::kRoot,
                    .length = 0,
                    .startStep = static_cast<std::uint8_t>(step),
                    .firstSymbol = 0,
                    .endsInBlank = static_cast<float>(std::exp(score - logScale_)),
                    .endsInLetter = 0,
                    .lookAheadFactor = lookAheadFactor,
                    .priority = 1};
  const auto existing = std::ranges::find(beam_, Trie::kRoot, &Prefix::node);
  if (existing == beam_.end()) {
    beam_.push_back(root);
  } else if (existing->endsInBlank < root.endsInBlank) {
    *existing = root;
  }
}

void BeamSearch::advanceBeam(const Emissions& symbolEmissions, int step, int endingStep) {
  const Trie& trie = *trie_;
  if (step == endingStep) {
    lookAhead_.resetEndingFactors();
    for (Prefix& prefix : beam_)
      prefix.lookAheadFactor = lookAhead_.computeFactor(trie.node(prefix.node));
  }
  if (beam_.empty()) return;
  const std::span<const float> symbolProbabilities = symbolEmissions.row(step);
  extendWithBlankOrRepeat(symbolProbabilities, symbolEmissions.blank(step));
  const float maxExtensionFactor =
      std::ranges::max(symbolProbabilities) * std::max(lengthBonusFactor_, 1.0F);
  for (const Prefix& prefix : beam_)
    extendWithChildren(prefix, symbolProbabilities, maxExtensionFactor);
  if (step + 1 == symbolEmissions.stepCount()) {
    std::erase_if(nextBeam_, [&](const Prefix& prefix) { return trie.words(prefix.node).empty(); });
  }
  pruneBeam();
}

void BeamSearch::collectHits(int endStep) {
  for (const Prefix& prefix : beam_) {
    if (trie_->words(prefix.node).empty()) continue;
    const float logProbabilityWithBonus =
        std::log(combineProbabilities(prefix.endsInBlank, prefix.endsInLetter)) +
        static_cast<float>(logScale_);
    hits_.push_back(
        {prefix.node,
         logProbabilityWithBonus - options_.lengthBonus * static_cast<float>(prefix.length),
         prefix.length, prefix.startStep, endStep, prefix.firstSymbol});
  }
}

float BeamSearch::combineProbabilities(float a, float b) const {
  return options_.rules == SearchRules::kSumAlignments ? a + b : std::max(a, b);
}

/// Copies the beam to `nextBeam_`, extending each prefix with a blank or a repeat of its last
/// symbol. Also sets this step's initial pruning threshold.
void BeamSearch::extendWithBlankOrRepeat(std::span<const float> symbolProbabilities, float blank) {
  nextBeam_ = beam_;
  float maxPriority = 0;
  float minPriority = std::numeric_limits<float>::infinity();
  for (Prefix& prefix : nextBeam_) {
    prefix.endsInBlank = combineProbabilities(prefix.endsInBlank, prefix.endsInLetter) * blank;
    prefix.endsInLetter *= symbolProbabilities[trie_->node(prefix.node).symbol];
    const float priority =
        combineProbabilities(prefix.endsInBlank, prefix.endsInLetter) * prefix.lookAheadFactor;
    maxPriority = std::max(maxPriority, priority);
    minPriority = std::min(minPriority, priority);
  }
  const bool isBeamFull = beam_.size() >= beamWidth_;
  stepMarginFactor_ = marginFactor_;
  if (beam_.size() <= 2 * minBeamSize_ && maxPriority > 0) {
    const float requiredMargin = beam_.size() < minBeamSize_ ? marginFactor_ * kUnderfullMarginScale
                                                             : minPriority / maxPriority;
    stepMarginFactor_ = std::clamp(requiredMargin, kMinMarginFactor, marginFactor_);
  }
  pruneThreshold_ = std::max({maxPriority * stepMarginFactor_, sharedThreshold_,
                              isBeamFull ? minPriority * kFullBeamThresholdScale : 0});
  rebuildHashTable();
}

void BeamSearch::extendWithChildren(const Prefix& prefix,
                                    std::span<const float> symbolProbabilities,
                                    float maxExtensionFactor) {
  const float prefixProbability = combineProbabilities(prefix.endsInBlank, prefix.endsInLetter);
  if (prefixProbability * maxExtensionFactor * prefix.lookAheadFactor <= pruneThreshold_) return;

  // Few children pass the threshold, and unpredictably, so this filter is branchless.
  const float threshold =
      pruneThreshold_ / (prefixProbability * lengthBonusFactor_ * prefix.lookAheadFactor);
  const NodeId end = trie_->childrenEnd(prefix.node);
  std::size_t count = 0;
  for (NodeId id = trie_->childrenBegin(prefix.node); id < end; ++id) {
    children_[count] = id;
    count += symbolProbabilities[trie_->node(id).symbol] > threshold ? 1 : 0;
  }

  const bool mergesRepeats =
      options_.rules == SearchRules::kSumAlignments && prefix.node != Trie::kRoot;
  const Symbol lastSymbol = trie_->node(prefix.node).symbol;
  for (const NodeId id : std::span(children_).first(count)) {
    const Trie::Node& child = trie_->node(id);
    const float probability =
        prefixProbability * symbolProbabilities[child.symbol] * lengthBonusFactor_;
    if (probability * lookAhead_.computeFactor(child) <= pruneThreshold_) continue;
    // addPrefix() added a child on the same key together with its parent.
    if (mergesRepeats && keys_->haveSamePrimaryKey(lastSymbol, child.symbol)) continue;
    addPrefix(id, prefix, probability);
  }
}

/// Adds `probability` to the prefix at `node` in `nextBeam_`, inserting the prefix if it is new.
/// Under kSumAlignments, does the same for descendants that repeat its key.
void BeamSearch::addPrefix(NodeId node, const Prefix& parent, float probability) {
  const Trie::Node& edge = trie_->node(node);
  const float lookAheadFactor = lookAhead_.computeFactor(edge);
  pruneThreshold_ = std::max(pruneThreshold_, probability * lookAheadFactor * stepMarginFactor_);
  if (Slot& slot = findSlot(node); slot.generation == generation_) {
    Prefix& existing = nextBeam_[slot.prefixIndex];
    if (probability > existing.endsInBlank + existing.endsInLetter)
      existing.startStep = parent.startStep;
    existing.endsInLetter = combineProbabilities(existing.endsInLetter, probability);
  } else {
    slot = {generation_, static_cast<std::uint32_t>(nextBeam_.size())};
    __builtin_prefetch(&trie_->node(edge.firstChild));
    const Symbol firstSymbol = parent.node == Trie::kRoot ? edge.symbol : parent.firstSymbol;
    nextBeam_.push_back({node, static_cast<std::uint8_t>(parent.length + 1), parent.startStep,
                         firstSymbol, 0, probability, lookAheadFactor, 0});
    if (2 * nextBeam_.size() > slots_.size()) {
      slots_.resize(2 * slots_.size());
      rebuildHashTable();
    }
  }
  if (options_.rules == SearchRules::kSumAlignments &&
      (edge.hasDoubledChild || keys_->hasMultiLetterKeys())) {
    for (NodeId id = trie_->childrenBegin(node); id < trie_->childrenEnd(node); ++id) {
      if (keys_->haveSamePrimaryKey(edge.symbol, trie_->node(id).symbol))
        addPrefix(id, parent, probability);
    }
  }
}

BeamSearch::Slot& BeamSearch::findSlot(NodeId node) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t index = (node * 2654435761U >> 12U) & mask;
  while (slots_[index].generation == generation_ &&
         nextBeam_[slots_[index].prefixIndex].node != node) {
    index = (index + 1) & mask;
  }
  return slots_[index];
}

/// Rebuilds the hash table so that it contains exactly the prefixes in `nextBeam_`.
void BeamSearch::rebuildHashTable() {
  if (++generation_ == 0) {
    std::ranges::fill(slots_, Slot{});
    generation_ = 1;
  }
  for (std::uint32_t i = 0; i < nextBeam_.size(); ++i)
    findSlot(nextBeam_[i].node) = {generation_, i};
}

/// Moves the highest-priority prefixes of `nextBeam_` to `beam_`, and rescales their probabilities.
void BeamSearch::pruneBeam() {
  float maxPriority = 0;
  for (Prefix& prefix : nextBeam_) {
    prefix.priority =
        combineProbabilities(prefix.endsInBlank, prefix.endsInLetter) * prefix.lookAheadFactor;
    maxPriority = std::max(maxPriority, prefix.priority);
  }
  float threshold = 0;
  const auto collectWithinMargin = [&](float factor) {
    threshold =
        std::max({maxPriority * factor, sharedThreshold_, std::numeric_limits<float>::min()});
    priorities_.resize(nextBeam_.size());
    std::size_t count = 0;
    for (const Prefix& prefix : nextBeam_) {
      priorities_[count] = prefix.priority;
      count += prefix.priority >= threshold ? 1 : 0;
    }
    priorities_.resize(count);
    return count;
  };
  const std::size_t maxSize =
      collectWithinMargin(marginFactor_) < minBeamSize_ ? minBeamSize_ : beamWidth_;
  if (priorities_.size() < minBeamSize_) collectWithinMargin(kMinMarginFactor);
  if (priorities_.size() > maxSize) {
    const auto cutoff = priorities_.begin() + static_cast<std::ptrdiff_t>(maxSize) - 1;
    std::ranges::nth_element(priorities_, cutoff, std::greater());
    threshold = *cutoff;
  }
  beam_.clear();
  // Retain ties at the cutoff, up to twice the beam width, so that the result is independent of the
  // order of the prefixes.
  for (Prefix prefix : nextBeam_) {
    if (prefix.priority < threshold) continue;
    if (prefix.priority == threshold && beam_.size() >= 2 * beamWidth_) continue;
    prefix.endsInBlank /= maxPriority;
    prefix.endsInLetter /= maxPriority;
    beam_.push_back(prefix);
    // Put the best prefix first, so that it raises the next step's pruning threshold early.
    if (prefix.priority == maxPriority) std::swap(beam_.front(), beam_.back());
  }
  logScale_ += std::log(maxPriority);
}

}  // namespace anyswipe
