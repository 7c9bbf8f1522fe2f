#!/usr/bin/env bash
# Installs the build folder $1, moves the result, and builds the example against it.
source "$(dirname "$0")/../support/scratch.sh"

cmake --install "$1" --prefix first >/dev/null
mv first "café 1"
"café 1/bin/softsensor" --version
cmake -S "$source_folder/examples/library" -B example -G Ninja -DCMAKE_PREFIX_PATH="$scratch/café 1"
cmake --build example
example/train_one_model | grep -E 'Test MSE on synthetic data: [0-9]'
