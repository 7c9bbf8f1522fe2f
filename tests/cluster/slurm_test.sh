#!/usr/bin/env bash
# Runs a sweep as four tasks of a real Slurm, kills one, and compares with a local sweep. $1 is the softsensor command.
PATH="$PATH:/usr/sbin"
# The daemons see only their own loopback, and end with this script.
isolated=(unshare --net --uts --pid --mount-proc --kill-child)
if (($$ != 1)); then
    if ! type slurmd munged ip >/dev/null || ! "${isolated[@]}" true; then
        echo "Skipped: this needs root, and the packages slurm-wlm, munge and iproute2."
        exit 77
    fi
    exec "${isolated[@]}" "$0" "$@"
fi
source "$(dirname "$0")/../support/scratch.sh"
source "$source_folder/tests/cluster/one_node.sh"

softsensor=$1
grid=(--layers 6 --neurons 40,50 --bits 32,8 --history none --restarts 1 --epochs 400 --patience 0)
"$softsensor" new local.ssproj --example synthetic-venturi-1 >/dev/null
cp local.ssproj "on slurm.ssproj"
"$softsensor" train "on slurm.ssproj" "${grid[@]}" --slurm 4 >/dev/null 2>progress &
sweep=$!

# The fourth task is frozen to be looked at, so that it cannot finish between the look and the kill.
task='softsensor train shard-4.ssproj'
has_a_fold() {
    cp ./*-shards-*/shard-4.ssproj look.ssproj && "$softsensor" list look.ssproj --json | grep -q '"test_mse": *[0-9]'
}
until pkill -STOP -f "$task" && has_a_fold 2>/dev/null; do
    pkill -CONT -f "$task" || kill -0 $sweep
    sleep 0.05
done
pkill -KILL -f "$task"
wait $sweep
grep 'Submitting task 4 again' progress

"$softsensor" train local.ssproj "${grid[@]}" >/dev/null 2>&1
"$softsensor" list local.ssproj --json >local.json
"$softsensor" list "on slurm.ssproj" --json | diff local.json -
[[ $(grep -o '"finished": *true' local.json | wc -l) == 4 ]]
