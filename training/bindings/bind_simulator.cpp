#include "training/bindings/bind_simulator.h"

#include "core/simulation/learned/swipe_events.h"
#include "native/utf8proc_unicode.h"
#include "training/bindings/arrays.h"

namespace anyswipe {

void bindSimulator(pybind11::module_& module) {
  // Returns a row per event: the features, the encoded move, and 1 for an advance or 0 for a move.
  // Returns no rows if the layout cannot spell the word.
  module.def("extract_swipe_events", [](const Layout& layout, std::string_view word,
                                        const Array<double>& points, double wordProbability) {
    std::vector<float> values;
    if (const auto keyPath = computeWordKeyPath(word, layout, nativeUnicode())) {
      const Stroke stroke = toStroke(toPointSpan(points), layout);
      for (const SwipeEvent& event : extractSwipeEvents(stroke, *keyPath, wordProbability)) {
        values.insert(values.end(), event.features.begin(), event.features.end());
        values.insert(values.end(),
                      {event.encodedMove.x, event.encodedMove.y, event.isAdvance ? 1.0F : 0.0F});
      }
    }
    return toMatrix(values, kSwipeFeatureCount + 3);
  });
}

}  // namespace anyswipe
