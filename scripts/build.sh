# Build steps. Each does nothing when its inputs are unchanged.

get_job_count() { echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"; }

# The presets are defined in CMakePresets.json.
get_preset_directory() { if [[ $1 == native ]]; then echo build/native; else echo "build/$1/native"; fi; }

configure_preset() { cmake --preset "$1" --log-level=WARNING >&2; }

configure_wasm() { emcmake cmake --preset wasm --log-level=WARNING; }

# build_preset PRESET TARGET...
build_preset() {
  local directory
  directory=$(get_preset_directory "$1")
  [[ -f $directory/build.ninja ]] || configure_preset "$1"
  cmake --build "$directory" --parallel "$(get_job_count)" --target "${@:2}" >&2
}

build_native() {
  log_step "Building $*"
  build_preset native "$@"
}

build_wasm() {
  log_step "Building the WebAssembly modules"
  [[ -f build/wasm/build.ninja ]] || configure_wasm
  cmake --build --preset wasm --parallel "$(get_job_count)"
}

run_npm_ci() {
  log_step "Installing npm packages"
  npm ci --include=dev --ignore-scripts --no-audit --no-fund
}

install_npm_packages() { make_if_changed node_modules package.json package-lock.json -- run_npm_ci; }

# build_word_list LANGUAGE: word lists are slow to build, so clones share them by input hash.
build_word_list() {
  local entry staging
  entry=$cache_directory/word-lists/$(hash_files "build/word-lists/$1.inputs" environment.yml \
    models/languages/"$1".words.* training/anyswipe_training/lexicon/*.py)
  if [[ ! -d $entry ]]; then
    log_step "Building the word list for $1"
    mkdir -p "$cache_directory/word-lists"
    staging=$(mktemp -d "$entry.XXXXXX")
    PYTHONPATH=training python -m anyswipe_training.lexicon "$1" --out "$staging/$1.combined"
    mv --no-target-directory "$staging" "$entry" 2>/dev/null || rm -r "$staging" # another clone won
  fi
  cp "$entry"/* build/word-lists/
}

build_lexicon() {
  local word_list=build/word-lists/$1.combined lexicon=build/assets/lexicons/$1.lexicon
  build_word_list "$1"
  make_if_changed "$lexicon" "$word_list" core/lexicon core/text \
    -- build/bin/anyswipe lexicon build "$word_list" --out "$lexicon"
  cp "build/word-lists/$1.NOTICE.txt" build/assets/lexicons/
}

# Builds the languages of ANYSWIPE_LANGUAGES (all by default) in parallel.
build_lexicons() {
  local languages file
  languages=$(PYTHONPATH=training python -m anyswipe_training.lexicon.inputs build/word-lists)
  mkdir -p build/assets/lexicons
  for file in build/assets/lexicons/*; do # the package includes every lexicon in this directory
    file=${file##*/}
    grep -qxF "${file%%.*}" <<<"$languages" || rm -f "build/assets/lexicons/$file"
  done
  xargs -n1 -P"$(get_job_count)" <<<"$languages" bash -euo pipefail -c \
    'source scripts/common.sh; source scripts/build.sh; build_lexicon "$1"' bash ||
    exit_with_error "building a lexicon failed"
}

bundle_package() {
  log_step "Building the npm package"
  npm run --silent build:package
}

build_site() {
  log_step "Building the site"
  npm run --silent build:site
  build/bin/anyswipe corpus study --out build/site/donate
}

# The CLI and its assets.
build_cli() {
  use_toolchain
  install_npm_packages
  build_native anyswipe
  build_lexicons
}

build_native_cli() { build_native anyswipe; }

build_browser_binaries() {
  install_npm_packages
  build_wasm
  node wasm/package/runtime/cache.ts # trims ONNX Runtime
}

build_package() {
  use_toolchain
  # Each has steps that use one core or none: downloads, links and trimming.
  run_concurrently build_browser_binaries build_native_cli
  build_lexicons
  # The type declarations are written last, so a dist/ that has them is complete.
  make_if_changed dist/types wasm web/keyboard web/shared models tests/stored/model-*.onnx \
    languages.json build/assets build/wasm/{core,tools}.{mjs,wasm} package.json package-lock.json \
    tsconfig.json LICENSE -- bundle_package
}

# For npm's prepare and prepack scripts. The calling npm exports its flags, which must not reach the
# npm commands of the build, and its own caller may be parsing standard output.
build_for_npm() {
  unset npm_config_{dry_run,global,json,location,package_lock,package_lock_only}
  build_package >&2
}

build_all() {
  build_package
  make_if_changed build/site dist web wasm collector build/assets languages.json package.json \
    package-lock.json tsconfig.json -- build_site
}
