#!/usr/bin/env bash
# Runs one command or function of check.sh from the repository root. CTest calls it for each check.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
for module in common toolchain build check; do source "scripts/$module.sh"; done
"$@"
