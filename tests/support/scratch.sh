# Sourced by the test scripts: they run in a folder of their own, with none of the user's settings.
set -euo pipefail
source_folder="$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
trap 'echo "Failed on line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"
export XDG_CONFIG_HOME="$scratch/settings"

# The argument is the folder into which the built-in example was run.
expect_bitstream_and_pdf() {
    iceunpack "$1"/*/soft_sensor.bin unpacked.asc
    pdftotext "$1/report.pdf" report.txt
    grep -q 'VHDL matched the model exactly' report.txt
}
