# ./run test [GROUP...]: builds what the groups need, and then runs their checks with CTest.
# cmake/checks.cmake lists the checks. Every check runs even if another one fails.

default_test_groups=(unit lint tidy python node browser sanitizers)

use_linters() { use_environment scripts/linters.yml clang-format clang-tidy; }

check_cpp_format() {
  use_linters
  find bench cli collector core examples native scripts tests training wasm \
    \( -name '*.cpp' -o -name '*.h' \) -print0 | xargs -0 clang-format --dry-run --Werror
}

# list_translation_units BUILD_DIRECTORY: most are whole directories; see cmake/unity_build.cmake.
list_translation_units() { sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$1/compile_commands.json"; }

# Precompiles the common library headers, which saves a third of clang-tidy's time, and prints the
# arguments that use them. Prints nothing unless the linters come with a compiler of their version.
get_tidy_pch_args() {
  local toolchain=$1 header=build/native/lint_headers.pch
  has_command clang-22 && [[ $toolchain ]] || return 0
  clang-22 --driver-mode=g++ -ccc-install-dir "$toolchain/bin" -isystem "$toolchain/include" \
    -std=c++23 -fPIC -fno-math-errno -fpch-instantiate-templates -DFMT_HEADER_ONLY \
    -include gmock/gmock.h -x c++-header -c scripts/lint_headers.h -o "$header" &&
    printf -- '--extra-arg=%s\n' -include-pch "$PWD/$header" -O0 -fPIC -DFMT_HEADER_ONLY
}

check_cpp_lint() {
  local wasm_flags pch_args toolchain=${CONDA_PREFIX:-} status=0
  local tidy=(nice -n 19 clang-tidy --quiet --config-file=.clang-tidy)
  read -ra wasm_flags <<<"$(em++ --cflags -fwasm-exceptions)"
  use_linters
  mapfile -t pch_args < <(get_tidy_pch_args "$toolchain")
  # The core is linted once, in the native build.
  list_translation_units build/wasm | grep -v /anyswipe_core |
    xargs -d '\n' -P "$(nproc)" -I FILE "${tidy[@]}" FILE -- -std=c++23 -I. -DFMT_HEADER_ONLY \
      -isystem build/wasm/include "${wasm_flags[@]}" || status=1
  list_translation_units build/native |
    xargs -d '\n' -n 1 -P "$(nproc)" "${tidy[@]}" "${pch_args[@]}" -p build/native || status=1
  return $status
}

# check_sanitizer PRESET TEST_PROGRAM...
check_sanitizer() {
  local program status=0
  renice -n 19 -p $$ >/dev/null # so that browser tests running beside it meet their timeouts
  build_preset "$@"
  for program in "${@:2}"; do "build/$1/bin/$program" --gtest_brief=1 || status=1; done
  return $status
}

# run_node_tests DIRECTORY...: runs the TypeScript tests in these directories of tests/.
run_node_tests() {
  local patterns=("${@/#/tests/}")
  node --test --test-concurrency=1 --test-timeout=180000 "${patterns[@]/%//**/*.test.ts}"
}

# install_debian_packages COMMAND:PACKAGE...: installs each package whose command is missing.
install_debian_packages() {
  local requirement missing=() sudo_prefix=()
  for requirement; do has_command "${requirement%:*}" || missing+=("${requirement#*:}"); done
  if ((${#missing[@]} == 0)) || ! has_command apt-get; then return; fi
  if ((EUID != 0)); then sudo_prefix=(sudo --non-interactive); fi
  log_step "Installing ${missing[*]} for the tests"
  "${sudo_prefix[@]}" sh -c "apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends ${missing[*]}" ||
    log_step "Installation failed. The tests need ${missing[*]}"
}

# install_test_dependencies GROUP...
install_test_dependencies() {
  local group
  for group; do
    case $group in
      lint | tidy) (use_linters) ;;
      python) install_debian_packages nginx:nginx-light ;;
      node | browser)
        install_debian_packages chromium:chromium chromium-headless-shell:chromium-headless-shell \
          firefox-esr:firefox-esr WebKitWebDriver:webkit2gtk-driver Xvfb:xvfb
        ;;
    esac
  done
}

build_for_test_group() {
  case $1 in
    unit) build_cli; build_native anyswipe_tests anyswipe_server_tests ;;
    lint) install_npm_packages; configure_preset native ;;
    tidy) configure_preset native; configure_wasm ;;
    python) build_all; build_native anyswipe_native ;;
    node | browser) build_all ;;
    sanitizers) build_cli ;;
  esac
}

check_git_install() {
  use_toolchain
  install_npm_packages
  install_debian_packages chromium:chromium
  node --test tests/package/git-install.ts
}

# Loads exports with Hugging Face's library. The subshell keeps its environment from the caller.
check_datasets() (
  use_environment tests/datasets/environment.yml python
  # Without the library the tests would be skipped, and the check would pass.
  python -c 'import datasets.load' ||
    exit_with_error "cannot import datasets: install tests/datasets/environment.yml"
  python -m pytest tests/datasets
)

# run_test_groups [GROUP...]
run_test_groups() {
  local group install_pid groups=("$@")
  (($# > 0)) || groups=("${default_test_groups[@]}")
  if [[ $* == training ]]; then
    check_training
    return
  fi
  if [[ $* == datasets ]]; then
    build_cli
    check_datasets
    return
  fi
  for group in "${groups[@]}"; do
    [[ " ${default_test_groups[*]} " == *" $group "* ]] ||
      exit_with_error "unknown test group \"$group\": choose from ${default_test_groups[*]}, or training or datasets alone"
  done

  use_toolchain
  install_test_dependencies "${groups[@]}" >build/test-dependencies.log 2>&1 &
  install_pid=$!
  for group in "${groups[@]}"; do build_for_test_group "$group"; done
  wait "$install_pid" || cat build/test-dependencies.log >&2

  [[ -n ${ANYSWIPE_DATA:-} ]] || echo "Tests on real data will be skipped: ANYSWIPE_DATA is not set."
  ctest --test-dir build/native --parallel "$(($(nproc) + 1))" --output-on-failure --no-tests=error \
    --label-regex "^($(IFS='|' && echo "${groups[*]}"))\$"
}
