#pragma once

#include <pybind11/pybind11.h>

namespace anyswipe {

/// Adds the tokenizer of running text, and the trainer of context models.
void bindText(pybind11::module_& module);

}  // namespace anyswipe
