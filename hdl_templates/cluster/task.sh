#!/bin/sh
# One task of a sweep that SoftSensor Studio submits to Slurm. The argument is the path of the softsensor command.
exec "$1" train "shard-$SLURM_ARRAY_TASK_ID.ssproj" --study study.yaml --shard "$SLURM_ARRAY_TASK_ID/{{tasks}}" \
    --threads "$SLURM_CPUS_ON_NODE"
