#!/usr/bin/env bash
# Packs the build folder $1, checks the package, and runs it from where it was unpacked.
source "$(dirname "$0")/../support/scratch.sh"

cpack --config "$1/CPackConfig.cmake" -B .
lintian --fail-on error softsensor-studio_*.deb
[[ $(dpkg-deb --field softsensor-studio_*.deb Depends) != *torch* ]]
[[ $(dpkg-deb --field softsensor-studio_*.deb Depends) == *libqt6widgets6*yosys* ]]
[[ ! -e $1/bin/softsensor-torch || $(dpkg-deb --field softsensor-studio_*.deb Recommends) == *libtorch* ]]
dpkg-deb --extract softsensor-studio_*.deb root
PATH="$scratch/root/usr/bin:$PATH"

softsensor run --out results
expect_bitstream_and_pdf results

desktop-file-validate root/usr/share/applications/*.desktop
update-mime-database root/usr/share/mime 2>/dev/null
grep -q 'application/x-softsensor-project:\*.ssproj' root/usr/share/mime/globs2
zgrep -q 'max\\-latency\\-us' root/usr/share/man/man1/softsensor.1.gz

source root/usr/share/bash-completion/completions/softsensor
offers() {
    COMP_WORDS=(softsensor "$@") COMP_CWORD=$#
    _softsensor softsensor "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}
[[ $(offers expl) == explore ]]
[[ $(offers explore --max-l) == "--max-latency-us --max-luts" ]]
[[ $(offers explore --minimise e) == "error energy" ]]
[[ $(offers synth --device "") == "ice40up5k xc7s15" ]]

# As on a machine without LibTorch: the worker names a library that is not there.
if [[ -e root/usr/libexec/softsensor/softsensor-torch ]]; then
    sed -i 's/libtorch_cpu\.so/libtorch_xxx.so/' root/usr/libexec/softsensor/softsensor-torch
    softsensor train results/project.ssproj --engine torch 2>message && exit 1
    grep -q 'needs LibTorch.*apt install libtorch' message
fi
