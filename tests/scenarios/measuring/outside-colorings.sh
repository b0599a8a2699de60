# Problems go out, an outside tool's answers come back, and only right ones become programs.
examples=$(dirname "$BASH_SOURCE")/../../../examples
source=$examples/queens.c
huecc -O2 "$source" -o expected && ./expected >expected.txt

# With briggs, the tool gets the graphs before any spilling.
for flags in --regalloc=coloring '--regalloc=coloring --registers=6' '--regalloc=briggs --registers=6'; do
  rm -rf problems
  huecc -O2 $flags --export-allocation=problems -c "$source"
  python3 "$examples/greedy_coloring.py" problems
  huecc -O2 $flags --import-allocation=problems --verify "$source" -o imported
  ./imported | cmp - expected.txt
done
shows spill cat problems/*.sol

# huecc answers its own problems, and then makes the code that it would have made anyway.
cat >add.c <<'END'
int twice(int);
int add(int a, int b) { return twice(a) + b; }
END
huecc -O2 --export-allocation=add -S add.c -o direct.s
problem=$(echo add/add.*.problem)
answer=${problem%.problem}.sol
shows '^value [0-9]+ integer [0-9.]+ b$' cat "$problem"
shows '^register 4 integer rbx callee-saved$' cat "$problem"
shows '^s col 15$' huecc "${problem%.problem}.col"
refuses "there is no answer '$answer' for the function 'add'" huecc -O2 --import-allocation=add -c add.c
huecc "$problem" -o "$answer"
huecc -O2 --import-allocation=add -S add.c -o imported.s
cmp direct.s imported.s

cp "$answer" right.sol
b=$(awk '$1 == "value" && $5 == "b" { print $2 }' "$problem")
refused() {
  sed -E "$2" right.sol >"$answer"
  refuses "$1" huecc -O2 --import-allocation=add -c add.c -o wrong.o
  [[ ! -e wrong.o ]]
}
refused "the edge 1 $b is broken: both its ends have color 1" "s/^l $b .*/l $b 1/" # rax, across a call
refused "the edge [0-9]+ [0-9]+ is broken: both its ends have color 4" 's/ [0-9]+$/ 4/'
refused "node $b has no color" "/^l $b /d"
refused "node $b has color 99, which no register" "s/^l $b .*/l $b 99/"
refused 'has a color already' p

sed '$d' "$problem" >cut.problem
refuses "ends before its last line" huecc cut.problem
sed '1s/1/2/' "$problem" >new.problem
refuses 'needs a newer huecc' huecc new.problem

refuses "there is no allocator 'best'; choose from: coloring" huecc --regalloc=best add.c
refuses 'no graph to coalesce' huecc --regalloc=linear-scan --coalesce=george add.c
refuses 'no graph to export' huecc --regalloc=linear-scan --export-allocation=add add.c
refuses 'cannot go by the next use' huecc --regalloc=briggs --spill=next-use add.c
refuses 'needs -fprofile-use' huecc --spill=profile add.c

# Version 1 of the format must always open. Only 3, 4, 5 = rbx, rax, rax leaves no copy.
cat >stored.problem <<'END'
huecc-problem 1
function f
register 1 integer rax caller-saved
register 2 integer rbx callee-saved
value 3 integer 2 a
value 4 integer 1.5 -
value 5 integer inf b
edge 1 2
edge 1 3
edge 3 4
copy 4 5 8
copy 1 5 1
end
END
prints $'l 3 2\nl 4 1\nl 5 1' huecc stored.problem
