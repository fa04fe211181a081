#!/bin/sh
# One search as a Slurm job array, with a task for each shard:
#
#   sbatch --array=1-16 slurm-search.sh 16 results domineering --size 5x6 --where 'temperature(g) >= 2'
#   cgt-cli merge results/*.jsonl
#
#   sbatch --array=1-16 slurm-search.sh 16 saved winner clobber 6x6 --first left
#   cgt-cli merge saved/*.ckpt --out 6x6.ckpt
#
# The arguments are the number of shards, a folder for their files, and then either those of
# `cgt-cli search`, or `winner` and those of `cgt-cli winner`.
# A task that was stopped goes on from its file when it is submitted again, say with --array=3,7.
# Options of sbatch override the lines below, and CGT_CLI names the program if it is not on the PATH.
#
#SBATCH --job-name=cgt-search
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=12:00:00
#SBATCH --requeue

set -eu

if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch --array=1-N slurm-search.sh N FOLDER GAME --size SIZE [OPTION]..." >&2
    echo "   or: sbatch --array=1-N slurm-search.sh N FOLDER winner GAME POSITION --first PLAYER" >&2
    exit 2
fi
shards=$1
folder=$2
shift 2
if [ "$1" = winner ]; then
    shift
    command=winner
    set -- "$@" --checkpoint "$folder/$SLURM_ARRAY_TASK_ID.ckpt"
else
    command=search
    set -- "$@" --out "$folder/$SLURM_ARRAY_TASK_ID.jsonl" --resume
fi

threads=${SLURM_CPUS_PER_TASK:-1}
megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * threads))}
if [ "$megabytes" -gt 0 ]; then
    # Slurm kills a task that passes its limit, so the search keeps well below it.
    set -- --max-memory "$((megabytes * 4 / 5))M" "$@"
fi

mkdir -p "$folder"
exec "${CGT_CLI:-cgt-cli}" "$command" --threads "$threads" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards"
