# The conda-forge environments. Each is stored in the user's cache under its file's hash, not in the
# repository: conda's compiler fails in a path with a space, and clones can share one.

find_conda() { command -v micromamba || command -v mamba || command -v conda; }

get_environment_directory() {
  echo "$cache_directory/$(sha256sum <"$1" | cut -c1-16)"
}

environment_exists() { [[ -f $(get_environment_directory "$1")/.made ]]; }

create_environment() {
  local file=$1 directory
  directory=$(get_environment_directory "$file")
  if environment_exists "$file"; then return; fi
  [[ $directory != *[[:space:]]* ]] ||
    exit_with_error "conda's compiler cannot be installed in \"$directory\": set XDG_CACHE_HOME to a path with no space"
  mkdir -p "$(dirname "$directory")"
  (
    flock 9 # another clone may be creating it
    if environment_exists "$file"; then exit; fi
    log_step "Installing $file in $directory (once, in a few minutes)"
    rm -rf "$directory"
    "$(find_conda)" env create --yes --prefix "$directory" --file "$file" >&2
    touch "$directory/.made"
  ) 9>"$directory.lock"
}

# use_environment FILE COMMAND...: puts FILE's environment first on PATH, creating it if necessary.
# Without conda, each COMMAND must already be on PATH.
use_environment() {
  local file=$1 tool
  if environment_exists "$file" || find_conda >/dev/null; then
    create_environment "$file"
    CONDA_PREFIX=$(realpath "$(get_environment_directory "$file")")
    export CONDA_PREFIX PATH=$CONDA_PREFIX/bin:$PATH PYTHONNOUSERSITE=1
    return
  fi
  for tool in "${@:2}"; do
    has_command "$tool" || exit_with_error "$tool not found: install micromamba, mamba or conda, or the packages in $file"
  done
}

use_toolchain() {
  [[ $(uname) == Linux ]] || exit_with_error "building requires Linux: use a container or WSL"
  use_environment environment.yml emcmake cmake ninja c++ npm python
  if environment_exists environment.yml; then
    # Otherwise CMake mixes in the system's libraries, and the CLI fails to load with an old libstdc++.
    export CMAKE_PREFIX_PATH=$CONDA_PREFIX CXX=$CONDA_PREFIX/bin/c++
    collect_licenses
  fi
  if has_command ccache; then
    # CCACHE_BASEDIR makes source paths relative, so that all clones share one cache.
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root
    export CCACHE_DIR=${CCACHE_DIR:-$cache_directory/ccache}
  fi

  # CMake's caches hold the paths of both the compiler and the sources.
  local build_paths stamp=build/stamps/build-paths
  build_paths="$root $(command -v cmake)"
  if [[ -f $stamp && $(<"$stamp") != "$build_paths" ]]; then
    rm -rf build/{native,wasm,address,thread,fuzz}
  fi
  mkdir -p build/stamps
  echo "$build_paths" >"$stamp"
}
