#!/usr/bin/env bash
# npm's `prepare` script, the only one that runs for an install from a git URL, whose clone has no
# dist/. It also runs at every `npm install` in a checkout, so it does not rebuild an existing dist/;
# `prepack` does.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
[[ -d dist/types ]] || exec ./run package
