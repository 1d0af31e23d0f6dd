#pragma once

#include <pybind11/pybind11.h>

namespace anyswipe {

/// Adds feature extraction, `Lexicon`, `Decoder` and `NBestExtractor` to the Python module.
void bindDecoding(pybind11::module_& module);

}  // namespace anyswipe
