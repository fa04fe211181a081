#!/usr/bin/env bash
# Has the cgt-cli on the PATH write each kind of stored file, for the commands in commands.txt to open.
set -euo pipefail

cgt-cli solve amazons 'x.#|..o' + clobber xxo + domineering '..#|...' + hackenbush 'L(R;E)' 0-1:L,1-2:R,2-0:E \
    + nim 3,5 + octal 0.77:5 + snort 0-1,1-2,0:L + toads-and-frogs t.f + value '{1/2^*3||0|-1}' --json > report.json
cgt-cli solve value 'Tiny(2)' '^<3>' -99999999999999999999999/1024 '*9' --json > values.json
cgt-cli winner clobber xox + value '{1|*}' --json > winner.json
cgt-cli solve arc-kayles 'cycle(4)' + col 0-1,1-2,0:L + cram '..#|...' + grundy 7 + konane xo.o. + node-kayles g6:Ch \
    + nogo ..x. + partizan-subtraction 1,3/2,3:5 + rewrite 'x(.)*o>.(.)*x east: x.o' + subtraction 2,5,7:9 \
    + toppling-dominoes lrre + wythoff 2,5 --json > games.json
cgt-cli solve octal 0.77:5 + nim 2 --misere --json > misere.json
cgt-cli solve fox-and-geese '.x|o.' + value '{2|over}' '1 & 0' --json > loopy.json

cgt-cli winner clobber 3x4 --proof both.proof
cgt-cli winner domineering 3x4 + nim 2 + value '{2|1}' --first left --proof first.proof
cgt-cli winner domineering 6x6 --first left --threads 1 --proof bounds.proof
{ head -n 1 both.proof | sed 's/"wins":false/"wins":true/'; tail -n +2 both.proof; } > false.proof
head -c -10 both.proof > short.proof

for shard in 1 2; do
    cgt-cli winner clobber 3x4 --first left --shard $shard/2 --checkpoint shard-$shard.ckpt
done
cgt-cli winner clobber 3x4 --first left --checkpoint whole.ckpt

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
    # On a busy machine one run may have no hit yet and the next be finished, so the times are tried again.
    for _ in {1..20}; do
        for seconds in 0.00{1,2,3,5,8} 0.0{1,2,3,5,8}; do
            cgt-cli search "$@" --no-shortcuts --threads 1 --timeout "$seconds" --out "$file" --force && break
            grep -q '"position"' "$file" && tail -n 1 "$file" | grep -q '"finished":false' && return
        done
    done
    echo "error: no time limit left $file unfinished with some hits" >&2
    return 1
}
unfinished unfinished-hits.jsonl domineering --size 3x4 --where 'temperature(g) > 1'
unfinished unfinished-sample.jsonl domineering --size 4x4 --sample 200 --seed 5 --where 'temperature(g) > 1'
unfinished unfinished-top.jsonl domineering --size 3x4 --maximize 'temperature(g)' --top 4 --distinct
# A list or a measure makes a result file of version 2.
printf '%s\n' 2x2 2x3 '' '#..|...' 3x4 3x3 > boards.txt
list=(search domineering --where 'temperature(g) > 0' --from)
cgt-cli "${list[@]}" boards.txt --out list.jsonl
for shard in 1 2; do
    cgt-cli "${list[@]}" boards.txt --shard $shard/2 --out list-$shard.jsonl
done
# A bad line stops a search, and the hits above it are kept.
sed '4s/.*/bad/' boards.txt | cgt-cli "${list[@]}" - --out unfinished-list.jsonl || true
grep -q '"position"' unfinished-list.jsonl
tail -n 1 unfinished-list.jsonl | grep -q '"finished":false'
cgt-cli search domineering --size 2x3 --where 'is_connected and cells >= 5' --out measures.jsonl
cgt-cli search rewrite --size 'x.>.x east west: 1x2' --out loopy.jsonl

printf '%s\n' Ch Cs C~ > graphs.g6
echo Ch > path.g6
echo :Cdv > path.s6
echo 'graph { a -- b -- c }' > path.dot
printf '%s\n' '0 1 {}' '1 2 {}' > path.edgelist

printf '%s\n' 'x = {2|1}' '# a comment' 'mean(x)' 'birthday(x)' 'x > 0' 'outcome(x)' 'left_options(^*)' 'bracket(*)' \
    'times(30, {1|0}) + heat(*25, 1)' > script.txt
printf '%s\n' '^' '*' '^*' 'Tiny(2)' > family.txt
printf '%s\n' 'nim_value(*5)' 'nim_product(*2, *3)' 'nim_product(4, 4)' 'is_integer(1/2)' 'conway_product(1/2, ^)' \
    '$\left\{ 1\frac{1}{2} \mid \uparrow \ast \right\}$' > functions.txt
printf 'node_kayles("%s")\n' 'path(7)' 'cycle(7)' 'star(5)' 'complete(5)' 'bipartite(2,3)' 'grid(2,5)' 'queens(4)' \
    'petersen(5,2)' 'star(2)+path(3),0-3' g6:Ch s6::Cdv > graphs.txt
printf '%s\n' 'g = *[[2],3,2,0]' '*[2] + *[2] == *[3,2]' 'misere(octal("0.77:5"))' 'misere_outcome(clobber("xxo"))' \
    'misere_nim_value(g)' 'genus(g)' 'is_tame(g)' 'is_restive(g)' 'is_restless(g)' 'birthday(g)' > misere.txt
printf '%s\n' on off over under dud upon tis tisn '{0|pass}' 'a{0||0|a}' '1 & 0' 1/2under '^[on]*' '^<on>' 'Tiny(on)' +-on \
    'g = over - over' 'onside(g)' 'offside(g)' 'outcome(g)' 'outcome(1 & 0)' 'outcome(0 & -1)' 'outcome(1 & *)' 'outcome(* & -1)' \
    'upsum(on, off)' 'downsum(on, off)' 'degree(upon)' 'is_short(g)' 'is_stopper(g)' 'is_idempotent(over)' \
    'left_options(over)' 'left_stop({2over|1})' > loopy.txt
