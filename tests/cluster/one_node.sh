# Sourced in a network and a host name of their own. Starts munge and a Slurm of one node in the current folder.
hostname localhost
ip link set lo up
# Slurm resolves no name on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

mkdir slurm
mungekey --create --keyfile slurm/munge.key
munged --foreground --force --key-file slurm/munge.key --socket "$PWD/slurm/munge.socket" \
    --pid-file slurm/munge.pid --seed-file slurm/munge.seed 2>slurm/munge.log &

export SLURM_CONF="$PWD/slurm/slurm.conf"
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$PWD/slurm/munge.socket
StateSaveLocation=$PWD/slurm/state
SlurmdSpoolDir=$PWD/slurm/spool
SlurmctldPidFile=$PWD/slurm/controller.pid
SlurmdPidFile=$PWD/slurm/node.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost CPUs=4
PartitionName=all Nodes=ALL Default=YES
END
until [[ -S slurm/munge.socket ]]; do sleep 0.1; done
slurmctld -D 2>slurm/controller.log &
slurmd -D 2>slurm/node.log &
timeout 60 bash -c 'until sinfo --noheader --format=%T 2>/dev/null | grep -qx idle; do sleep 0.2; done' ||
    { tail slurm/*.log; exit 1; }
