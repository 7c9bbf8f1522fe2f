#!/usr/bin/env bash
# Installs what is missing, builds, and opens the built-in example. Without a display, runs it to a report.
set -euo pipefail
cd "$(dirname "$0")/.."

packaging/setup.sh
cmake --build --preset default --parallel "$(nproc)" --target softsensor softsensor-studio softsensor-torch manuals
if [[ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]]; then
    exec build/bin/softsensor-studio --example
fi
exec build/bin/softsensor run --out softsensor-out
