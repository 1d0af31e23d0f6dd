# ./run fuzz [--minutes N] [PARSER...]: libFuzzer under AddressSanitizer and UndefinedBehaviorSanitizer.
# The parsers are the subdirectories of tests/fuzz/inputs.

# The corpus persists in build/fuzz/corpus, so that the next run resumes from it.
fuzz_parser() {
  local name=$1 minutes=$2 corpus=build/fuzz/corpus/$1 log=build/fuzz/$1.log
  mkdir -p "$corpus" build/fuzz/findings
  log_step "Fuzzing $name for $minutes min"
  if ANYSWIPE_PARSER=$name build/fuzz/bin/anyswipe_fuzz "$corpus" "tests/fuzz/inputs/$name" \
    -max_total_time=$((60 * minutes)) -max_len=4096 -timeout=20 -malloc_limit_mb=256 \
    -artifact_prefix="build/fuzz/findings/$name-" </dev/null >"$log" 2>&1; then
    echo "$name: $(tail -1 "$log")"
  else
    echo "$name: FAILED. The report is in $log, and the input in build/fuzz/findings/"
    return 1
  fi
}

run_fuzzers() {
  local minutes=10 name names status=0
  if [[ ${1:-} == --minutes ]]; then
    [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || exit_with_error "--minutes must be a positive integer, got \"${2:-}\""
    minutes=$2
    shift 2
  fi
  names=("$@")
  (($# > 0)) || mapfile -t names < <(ls tests/fuzz/inputs)
  for name in "${names[@]}"; do
    [[ -d tests/fuzz/inputs/$name ]] || exit_with_error "unknown parser \"$name\": expected a subdirectory of tests/fuzz/inputs"
  done
  use_toolchain
  build_preset fuzz anyswipe_fuzz
  for name in "${names[@]}"; do fuzz_parser "$name" "$minutes" || status=1; done
  return $status
}
