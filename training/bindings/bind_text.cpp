#include "training/bindings/bind_text.h"

#include <pybind11/stl.h>

#include <tuple>

#include "core/lexicon/context/builder/context_training.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe {
namespace {

/// Each source is a tuple of the fields of TextSource.
TextCorpus createTextCorpus(const std::vector<std::tuple<std::string, float, bool>>& tuples,
                            std::string_view language) {
  std::vector<TextSource> sources;
  sources.reserve(tuples.size());
  for (const auto& [text, weight, isCased] : tuples) sources.push_back({text, weight, isCased});
  return tokenizeCorpus(sources, nativeUnicode(), language);
}

pybind11::list listCorpusWords(const TextCorpus& corpus) {
  pybind11::list words;
  for (const CorpusWord& word : std::span(corpus.words).subspan(TextCorpus::kFirstWord)) {
    if (word.count > 0)
      words.append(pybind11::make_tuple(word.spelling, word.count, word.casedCount));
  }
  return words;
}

pybind11::bytes trainCorpusModel(const TextCorpus& corpus, std::size_t maxCompressedBytes,
                                 const std::vector<std::string>& unpredictableWords,
                                 float ambiguousWordPriority) {
  return trainContextModel(corpus, nativeUnicode(),
                           {maxCompressedBytes, unpredictableWords, ambiguousWordPriority});
}

}  // namespace

void bindText(pybind11::module_& module) {
  pybind11::class_<TextCorpus>(module, "TextCorpus")
      .def(pybind11::init(&createTextCorpus))
      .def("list_words", &listCorpusWords)
      .def("train_context_model", &trainCorpusModel);
}

}  // namespace anyswipe
