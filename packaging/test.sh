#!/usr/bin/env bash
# Installs what is missing, then checks the formatting, builds with warnings as errors, runs the tests and lints.
set -euo pipefail
cd "$(dirname "$0")/.."

packaging/setup.sh clang-format clang-tidy poppler-utils locales
find app core tests \( -name '*.h' -o -name '*.cpp' \) -print0 | xargs -0 clang-format --dry-run --Werror
cmake --build --preset default --parallel "$(nproc)"
ctest --preset default --parallel "$(nproc)" --no-tests=error
echo "Running clang-tidy"
find app core tests -name '*.cpp' -print0 |
    xargs -0 -n 1 -P "$(nproc)" clang-tidy -p build --quiet --extra-arg=-w --extra-arg=-fno-caret-diagnostics
echo "All checks passed"
