#include "training/bindings/bind_decoding.h"

#include <pybind11/stl.h>

#include "core/corpus/evaluation/coverage.h"
#include "core/decoder/decoder.h"
#include "core/layout/key_path.h"
#include "core/lexicon/lexicon_file.h"
#include "core/text/letters.h"
#include "native/utf8proc_unicode.h"
#include "training/bindings/arrays.h"
#include "training/bindings/nbest_extractor.h"

namespace py = pybind11;

namespace anyswipe {
namespace {

Array<float> toArray(const EncoderInput& input) {
  return Array<float>({1, input.channelCount, input.stepCount}, input.values.data());
}

/// Returns the encoder input of a swipe, and the finger's x and y at each step.
py::tuple extractFeatureArrays(FeatureSet set, const Layout& layout, const Array<double>& points) {
  Features features;
  extractFeatures(set, toStroke(toPointSpan(points), layout), layout.pitch(), features);
  std::vector<float> fingerPositions;
  for (const Sample& step : features.stepSamples) {
    fingerPositions.insert(fingerPositions.end(), {step.position.x, step.position.y});
  }
  return py::make_tuple(toArray(features.input), toMatrix(fingerPositions, 2));
}

/// Returns the key index of each letter of `word`, or an empty list if `layout` cannot spell it.
std::vector<int> computeKeySequence(const Layout& layout, std::string_view word) {
  std::vector<int> keys;
  for (const Waypoint& waypoint :
       computeKeyPath(foldText(word, nativeUnicode()), layout).value_or(KeyPath())) {
    keys.insert(keys.end(), waypoint.isDoubled ? 2 : 1, waypoint.keyIndex);
  }
  return keys;
}

void bindDecoder(py::module_& module) {
  py::class_<Decoder>(module, "Decoder")
      .def(py::init(
          [](std::string_view model, std::shared_ptr<Lexicon> lexicon, const Layout& layout) {
            Decoder decoder(layout, std::move(lexicon), nativeUnicode());
            decoder.setModel(std::make_shared<Model>(model, nativeUnicode()));
            return decoder;
          }))
      .def("prepare",
           [](Decoder& decoder, const Array<double>& points) {
             return toArray(decoder.prepare(toPointSpan(points)));
           })
      .def("is_top_candidate",
           [](Decoder& decoder, const Array<float>& output, std::string_view word) {
             const std::vector<Candidate> candidates = decoder.finish(
                 {output.data(), static_cast<std::size_t>(output.size())}, {.useContext = false});
             return findMatch(candidates, computeMatchKey(word, {}, nativeUnicode()), {},
                              nativeUnicode()) == 0U;
           });
}

}  // namespace

void bindDecoding(py::module_& module) {
  module.def("extract_features", &extractFeatureArrays);
  module.def("compute_key_sequence", &computeKeySequence);
  module.attr("RANKER_FEATURE_COUNT") = std::tuple_size_v<RankerFeatures>;

  py::class_<Lexicon, std::shared_ptr<Lexicon>>(module, "Lexicon")
      .def(py::init([](std::string_view bytes) { return readLexicon(bytes, nativeUnicode()); }))
      .def("to_bytes", [](const Lexicon& lexicon) { return py::bytes(writeLexicon(lexicon)); })
      .def("copy_with_targets", [](const Lexicon& lexicon, const std::set<std::string>& targets) {
        return extendWithTargets(lexicon, targets, {}, nativeUnicode());
      });

  bindDecoder(module);
  py::class_<NBestExtractor>(module, "NBestExtractor")
      .def(py::init([](std::string_view model, std::shared_ptr<Lexicon> lexicon,
                       std::optional<std::string_view> context) {
        return NBestExtractor(std::make_shared<Model>(model, nativeUnicode()), std::move(lexicon),
                              context ? std::make_shared<ContextModel>(*context) : nullptr);
      }))
      .def("prepare",
           [](NBestExtractor& extractor, const Layout& layout, const Array<double>& points) {
             return toArray(extractor.prepare(layout, toPointSpan(points)));
           })
      .def("finish", [](NBestExtractor& extractor, const Array<float>& output,
                        std::string_view target, std::optional<std::string_view> context) {
        const NBestList list = extractor.finish(
            {output.data(), static_cast<std::size_t>(output.size())}, target, context);
        return py::make_tuple(list.words, toMatrix(list.terms, NBestList::kTermCount),
                              toMatrix(list.rankerFeatures, std::tuple_size_v<RankerFeatures>));
      });
}

}  // namespace anyswipe
