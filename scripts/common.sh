# Helpers for every module of ./run. The working directory is the repository root.

cache_directory=${XDG_CACHE_HOME:-$HOME/.cache}/anyswipe

log_step() { printf '==> %s\n' "$*" >&2; }

exit_with_error() {
  printf 'run: %s\n' "$*" >&2
  exit 2
}

has_command() { command -v "$1" >/dev/null; }

# run_concurrently FUNCTION FUNCTION: waits for both, and exits if either has failed. The first one's
# output goes to standard error. Unlike background jobs, the parts of a pipeline receive Ctrl-C.
run_concurrently() {
  local statuses
  set +e # `||` would instead disable errexit inside the functions
  (set -e; "$1" >&2) | (set -e; "$2")
  statuses=("${PIPESTATUS[@]}")
  set -e
  ((statuses[0] == 0)) || exit_with_error "$1 failed: see the errors above"
  ((statuses[1] == 0)) || exit_with_error "$2 failed: see the errors above"
}

# hash_files PATH...: prints a hash of the names and contents of the files, searching directories.
hash_files() {
  find "$@" -type f -not -path '*/__pycache__/*' -print0 | LC_ALL=C sort -z | xargs -0 sha256sum |
    sha256sum | cut -d' ' -f1
}

# make_if_changed OUTPUT INPUT... -- COMMAND...
# Runs COMMAND, unless it has already completed OUTPUT from inputs with the same content. Unlike a
# comparison of modification times, this skips the work after a checkout or an identical relink.
make_if_changed() {
  local output=$1 inputs=() input_hash
  local stamp=build/stamps/${output//\//-}
  shift
  while [[ $1 != -- ]]; do
    inputs+=("$1")
    shift
  done
  input_hash=$(hash_files "${inputs[@]}")
  if [[ -e $output && -f $stamp && $(<"$stamp") == "$input_hash" ]]; then return; fi
  mkdir -p build/stamps
  rm -f "$stamp"
  "${@:2}"
  echo "$input_hash" >"$stamp"
}
