#!/usr/bin/env bash
# Builds what is committed, twice: from a fresh clone, and inside the example through FetchContent.
# That takes as long as all other tests, so it is run by hand before a release.
source "$(dirname "$0")/../support/scratch.sh"

git clone --quiet "file://$source_folder" clone
env -u DISPLAY -u WAYLAND_DISPLAY clone/packaging/start.sh
expect_bitstream_and_pdf clone/softsensor-out

cmake -S clone/examples/library -B example -G Ninja -DSOFTSENSOR_URL="file://$source_folder"
cmake --build example --parallel "$(nproc)"
example/train_one_model | grep -E 'Test MSE on synthetic data: [0-9]'
