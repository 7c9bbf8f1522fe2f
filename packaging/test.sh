#!/usr/bin/env bash
# Installs what is missing, then checks the formatting, builds with warnings as errors, runs the tests and lints.
# Arguments are further packages to install.
set -euo pipefail
cd "$(dirname "$0")/.."

packaging/setup.sh clang-format clang-tidy poppler-utils locales python3-torch python3-onnx \
    gcc-arm-none-eabi libnewlib-dev lintian file desktop-file-utils shared-mime-info "$@"
# Debian 12 has no ONNX Runtime. Without it, one test skips.
if [[ -z "${SOFTSENSOR_ONNX_PYTHON:-}" ]] && command -v micromamba >/dev/null; then
    export SOFTSENSOR_ONNX_PYTHON="$PWD/build/python/bin/python"
    [[ -x $SOFTSENSOR_ONNX_PYTHON ]] ||
        micromamba create --quiet --yes --prefix "$PWD/build/python" --channel conda-forge python=3.11 onnx onnxruntime
fi
find app core examples tests \( -name '*.h' -o -name '*.cpp' \) -print0 | xargs -0 clang-format --dry-run --Werror
cmake --build --preset default --parallel "$(nproc)"
ctest --preset default --parallel "$(nproc)" --no-tests=error
echo "Running clang-tidy"
tidy=(clang-tidy -p build --quiet --extra-arg=-w --extra-arg=-fno-caret-diagnostics)
find app/worker -name 'torch_*.cpp' -print0 |
    xargs -0 -n 1 -P "$(nproc)" "${tidy[@]}" --extra-arg="-include$PWD/packaging/lint_prelude.h"
find app core examples tests -name '*.cpp' ! -path 'app/worker/torch_*' -print0 | xargs -0 -n 1 -P "$(nproc)" "${tidy[@]}"
echo "All checks passed"
