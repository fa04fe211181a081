#!/usr/bin/env bash
# Has the cgt-cli on the PATH write each kind of stored file, for the commands in commands.txt to open.
set -euo pipefail

cgt-cli solve amazons 'x.#|..o' + clobber xxo + domineering '..#|...' + hackenbush 'L(R;E)' 0-1:L,1-2:R,2-0:E \
    + nim 3,5 + octal 0.77:5 + snort 0-1,1-2,0:L + toads-and-frogs t.f + value '{1/2^*3||0|-1}' --json > report.json
cgt-cli solve value 'Tiny(2)' '^<3>' -99999999999999999999999/1024 '*9' --json > values.json
cgt-cli winner clobber xox + value '{1|*}' --json > winner.json

cgt-cli search clobber --size 2x2 --where 'g != 0' --out hits.jsonl
# A value that is too long to print is stored as a DAG.
cgt-cli search clobber --size 4x4 --sample 25000 --where 'stop_count(g) > 22000' --maximize '-stop_count(g)' --top 1 --out all.jsonl
cgt-cli merge all.jsonl --out dag.jsonl
rm all.jsonl
grep -q '"dag"' dag.jsonl

for shard in 1 2; do
    cgt-cli search domineering --size 3x3 --where 'temperature(g) > 0' --shard $shard/2 --out shard-$shard.jsonl
    cgt-cli search domineering --size 3x3 --maximize 'temperature(g)' --top 3 --distinct --shard $shard/2 --out top-$shard.jsonl
done

# unfinished FILE ARGUMENTS...: a search that the time limit stops after it has written some hits.
unfinished() {
    local file=$1
    shift
    for seconds in 0.00{1,2,3,5,8} 0.0{1,2,3,5,8}; do
        cgt-cli search "$@" --no-shortcuts --threads 1 --timeout "$seconds" --out "$file" --force || true
        grep -q '"position"' "$file" && break
    done
    grep -q '"position"' "$file"
    tail -n 1 "$file" | grep -q '"finished":false'
}
unfinished unfinished-hits.jsonl domineering --size 3x4 --where 'temperature(g) > 1'
unfinished unfinished-sample.jsonl domineering --size 4x4 --sample 200 --seed 5 --where 'temperature(g) > 1'
unfinished unfinished-top.jsonl domineering --size 3x4 --maximize 'temperature(g)' --top 4 --distinct

printf '%s\n' 'x = {2|1}' '# a comment' 'mean(x)' 'birthday(x)' 'x > 0' 'outcome(x)' 'left_options(^*)' 'bracket(*)' \
    'times(30, {1|0}) + heat(*25, 1)' > script.txt
printf '%s\n' '^' '*' '^*' 'Tiny(2)' > family.txt
