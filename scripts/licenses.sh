# conda stores a package's license files only in its download cache, which users may clear. These
# functions copy them to licences/NAME.txt in the environment, for the distributed notices.

# extract_block_comment TEXT HEADER: prints the first block comment that contains TEXT.
extract_block_comment() {
  awk -v words="$1" 'BEGIN { RS = "[*]/" } index($0, words) { sub(/.*\/[*]+/, ""); print; exit }' "$2"
}

print_license_files() (
  cd "$1" || exit
  find . -type f -printf '%P\n' | LC_ALL=C sort | while read -r file; do
    # A file in a subdirectory belongs to a library inside this one.
    [[ $file != */* ]] || printf '\n== %s ==\n\n' "$(basename "$(dirname "$file")" -src)"
    cat "$file"
  done
)

collect_licenses() {
  local license_directory=$CONDA_PREFIX/licences staging record source name
  local emscripten=("$CONDA_PREFIX"/lib/emscripten-*)
  if [[ -d $license_directory ]]; then return; fi
  staging=$(mktemp -d "$license_directory.XXXXXX")
  for record in "$CONDA_PREFIX"/conda-meta/*.json; do
    source=$(sed -n 's/^ *"extracted_package_dir": "\(.*\)",\?$/\1/p' "$record")/info/licenses
    name=$(basename "$record")
    if [[ -d $source ]]; then print_license_files "$source" >"$staging/${name%-*-*}.txt"; fi
  done

  # These packages store their licenses elsewhere.
  { head -1 "$CONDA_PREFIX/include/utf8.h" | cut -c4- &&
    extract_block_comment "Permission is hereby" "$CONDA_PREFIX/include/utf8.h"; } >"$staging/utfcpp.txt"
  extract_block_comment "Permission is hereby" "$CONDA_PREFIX/include/pugixml.hpp" >"$staging/pugixml.txt"
  extract_block_comment "disclaims copyright" "$CONDA_PREFIX/include/sqlite3.h" >"$staging/libsqlite.txt"
  cp "$CONDA_PREFIX/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION" "$staging/libstdcxx.txt"
  cp "$emscripten/system/lib/libc/musl/COPYRIGHT" "$staging/musl.txt"
  cp "$emscripten/system/lib/libcxx/LICENSE.TXT" "$staging/libcxx.txt"

  chmod 755 "$staging"
  mv --no-target-directory "$staging" "$license_directory" 2>/dev/null || rm -r "$staging" # another clone won
}
