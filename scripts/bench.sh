# Implements `./run bench NAME [ARGS...]`.

# bench/speed/main.ts lists the parts. With --quick they run on small inputs, as a smoke test.
bench_speed() {
  build_all
  build_native speed
  node bench/speed/main.ts "$@"
}

bench_accuracy() {
  build_cli
  build_native anyswipe_native
  PYTHONPATH=training:build/native/python python bench/accuracy.py "$@"
}

bench_collector() {
  build_all
  build_native corpus
  python bench/collector.py "$@"
}

bench_languages() {
  build_cli
  PYTHONPATH=.:training python bench/languages.py "$@"
}

bench_templates() {
  [[ -n ${ANYSWIPE_DATA:-} ]] || exit_with_error "tuning needs real swipes: set ANYSWIPE_DATA"
  use_toolchain
  build_native tune_templates
  build/bin/tune_templates "$ANYSWIPE_DATA"/aosp/en_wordlist.combined.gz \
    "$ANYSWIPE_DATA"/how-we-swipe/dev-{phrases,words}.jsonl.gz
}

bench_simulation() {
  [[ -n ${ANYSWIPE_DATA:-} ]] || exit_with_error "the comparison needs real swipes: set ANYSWIPE_DATA"
  build_cli
  build_native simulation
  cd "$caller"
  "$root"/build/bin/simulation "$@"
}

bench() {
  local name=${1:-speed}
  case $name in
    speed | accuracy | collector | languages | templates | simulation) "bench_$name" "${@:2}" ;;
    *) exit_with_error "unknown benchmark \"$name\": expected speed, accuracy, collector, languages, templates or simulation" ;;
  esac
}
