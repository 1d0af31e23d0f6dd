// The Python module anyswipe_native. It exposes the core library to the training code, so that
// training uses the same features, swipes and candidates as the decoder.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "core/base/error.h"
#include "core/corpus/evaluation/matching.h"
#include "core/corpus/row.h"
#include "core/layout/layout_json.h"
#include "core/text/letters.h"
#include "native/utf8proc_unicode.h"
#include "training/bindings/arrays.h"
#include "training/bindings/batch.h"
#include "training/bindings/bind_decoding.h"
#include "training/bindings/bind_simulator.h"
#include "training/bindings/bind_text.h"

namespace py = pybind11;
using namespace py::literals;

namespace anyswipe {
namespace {

void bindLayouts(py::module_& module) {
  py::class_<Layout, std::shared_ptr<Layout>>(module, "Layout")
      .def(py::init([](std::string_view json) { return readLayoutJson(json, nativeUnicode()); }))
      .def("to_json", &writeLayoutJson)
      .def_property_readonly(
          "pitch",
          [](const Layout& layout) { return std::pair(layout.pitch().x, layout.pitch().y); })
      .def_property_readonly("key_centers", [](const Layout& layout) {
        std::vector<float> centers;
        for (const Key& key : layout.keys()) {
          centers.insert(centers.end(), {key.rect.center.x, key.rect.center.y});
        }
        return toMatrix(centers, 2);
      });
}

void bindRows(py::module_& module) {
  py::class_<Row>(module, "Row")
      .def_readonly("session", &Row::session)
      .def_readonly("language", &Row::language)
      .def_readonly("word", &Row::word)
      .def_readonly("layout", &Row::layout)
      .def_readonly("error", &Row::error)
      .def_property_readonly("context", &Row::context)
      .def_property_readonly("points", [](const Row& row) { return toMatrix(row.points); });
  module.def("read_row", &parseSingleFingerRow);
  module.def("normalize_token",
             [](std::string_view token) { return normalizeToken(token, nativeUnicode()); });
}

/// Normalizes a prompt's token, and replaces each letter that has no key with its base letters.
std::u32string toSwipedLetters(std::string_view token, const Layout& layout) {
  return toKeyLetters(toUtf8(normalizeToken(token, nativeUnicode())), layout, nativeUnicode());
}

void bindSwipes(py::module_& module) {
  py::class_<Random>(module, "Random").def(py::init<std::uint64_t>());
  py::class_<SwipeMix>(module, "SwipeMix")
      .def(py::init<float, float, float, float, float, float, float, float, bool>(),
           "warped_fraction"_a = 0, "simulated_fraction"_a = 0, "smoothed_fraction"_a = 0,
           "paused_fraction"_a = 0, "constant_speed_fraction"_a = 0, "loose_fraction"_a = 0,
           "looped_fraction"_a = 0, "device_error_fraction"_a = 0, "balance_words"_a = false);

  py::class_<LabeledSwipe>(module, "LabeledSwipe")
      .def_readonly("layout", &LabeledSwipe::layout)
      .def_readonly("word", &LabeledSwipe::word)
      .def_property_readonly("points", [](const LabeledSwipe& swipe) {
        return toMatrix(toPoints(swipe.stroke, *swipe.layout));
      });

  py::class_<SwipeSource>(module, "SwipeSource")
      .def(py::init())
      .def("add_recorded",
           [](SwipeSource& source, const std::shared_ptr<Layout>& layout, std::string_view word,
              const Array<double>& points, float maxDeviation) {
             return source.addRecorded(layout, toSwipedLetters(word, *layout), toPointSpan(points),
                                       maxDeviation);
           })
      .def("set_vocabulary", &SwipeSource::setVocabulary)
      .def("__len__", &SwipeSource::size)
      .def("get_recorded", &SwipeSource::getRecorded)
      .def("warp_recorded", &SwipeSource::warpRecorded)
      .def("sample", &SwipeSource::sample);
  module.def("simulate_swipe", &simulateLabeledSwipe);
}

void bindBatches(py::module_& module) {
  py::enum_<FeatureSet>(module, "FeatureSet")
      .value("motion", FeatureSet::kMotion)
      .value("repaired_motion", FeatureSet::kRepairedMotion)
      .value("paper", FeatureSet::kPaper);
  module.def(
      "sample_batch",
      [](const SwipeSource& source, const SwipeMix& mix, Random& random, FeatureSet features,
         int stepCount, int gapStepCount, float augmentedFraction) {
        const Batch batch = sampleBatch(
            source, mix, {features, stepCount, gapStepCount, augmentedFraction}, random);
        return py::make_tuple(toMatrix(batch.features, batch.channelCount),
                              toMatrix(batch.fingerPositions, 2), toMatrix(batch.sizes, 4),
                              toMatrix(batch.keys, 2), toMatrix(batch.targets, 1));
      },
      "source"_a, "mix"_a, "random"_a, "features"_a, "step_count"_a, "gap_step_count"_a,
      "augmented_fraction"_a);
}

}  // namespace
}  // namespace anyswipe

PYBIND11_MODULE(anyswipe_native, module) {
  py::register_exception<anyswipe::Error>(module, "Error", PyExc_ValueError);
  anyswipe::bindLayouts(module);
  anyswipe::bindRows(module);
  anyswipe::bindSwipes(module);
  anyswipe::bindBatches(module);
  anyswipe::bindDecoding(module);
  anyswipe::bindSimulator(module);
  anyswipe::bindText(module);
}
