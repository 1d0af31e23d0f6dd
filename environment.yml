# The build toolchain. ./run creates it in the user's cache, under this file's hash.
name: anyswipe
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12 # later ones lack builds of training's libraries
  - emscripten=4.0.9
  - cmake>=4.4
  - ninja
  - ccache
  - nodejs>=26
  - gxx>=16
  - conda-gcc-specs # so that it finds this environment's libraries
  - binutils
  - nlohmann_json
  - fmt
  - gtest # rapidcheck decides its version
  - gmock
  - rapidcheck
  - onnxruntime-cpp=*=*cpu
  - zlib
  - miniz
  - libboost-headers
  - libutf8proc
  - utfcpp
  - cli11
  - libsqlite
  - libsodium
  - yaml-cpp
  - pugixml
  - pybind11
  - numpy
  - hunspell
  - wordfreq
  - ruff
  - mypy
  - pytest
