#include "core/decoder/templates/template_matcher.h"

#include <algorithm>
#include <utility>

#include "core/decoder/gesture/pauses.h"
#include "core/decoder/gesture/resample.h"
#include "core/decoder/gesture/smoothing.h"
#include "core/decoder/gesture/timestamps.h"
#include "core/decoder/templates/channels.h"
#include "core/decoder/templates/shortlist.h"
#include "core/lexicon/lexicon.h"

namespace anyswipe {

std::vector<TemplateMatch> TemplateMatcher::match(const Stroke& stroke, const Lexicon& lexicon,
                                                  const KeyMap& keys, std::size_t count) const {
  Stroke repaired = stroke;
  repairTimestamps(repaired);
  removeSensorNoise(repaired);
  const Stroke strokeWithoutPauses = removePauses(repaired);
  const ResampledPath swipe(strokeWithoutPauses);
  std::vector<TemplateMatch> matches;
  for (const Template& candidate : shortlistTemplates(strokeWithoutPauses, lexicon.trie(), keys)) {
    const float geometry =
        weights_.scoreGeometry(swipe.computeDistances(ResampledPath(candidate.vertices)));
    for (const WordId word : lexicon.trie().words(candidate.node)) {
      matches.push_back(
          {word, geometry,
           weights_.scoreFrequency(lexicon.frequency(word), lexicon.isAcronym(word))});
    }
  }
  std::ranges::sort(matches, {}, [](const TemplateMatch& match) {
    return std::pair(-(match.geometry + match.frequency), match.word);
  });

  // A word with several templates is returned once, with its best score.
  std::vector<TemplateMatch> topMatches;
  for (const TemplateMatch& match : matches) {
    if (topMatches.size() == count) break;
    if (!std::ranges::contains(topMatches, match.word, &TemplateMatch::word)) {
      topMatches.push_back(match);
    }
  }
  return topMatches;
}

}  // namespace anyswipe
