# In a function that runs straight through once, the counts are what the assembly shows.
source "$(dirname "$1")/_json.sh"
cat > crowded.c <<'END'
volatile long in = 3;
long crowded(void) {
  long a = in, b = in, c = in, d = in, e = in, f = in, g = in, h = in, i = in, j = in;
  in = 0;
  return (((((((((a + 1) * b) ^ c) * d) ^ e) * f) ^ g) * h) ^ i) * j + a + b + c + d;
}
END
echo 'long crowded(void); int main(void) { return crowded() == 0; }' > main.c
flags="-O2 --registers=6 --skip=dce.sink"
huecc $flags -S crowded.c
stores=$(grep -cE ', -?[0-9]*\(%rsp\)$' crowded.s)
reloads=$(grep -cE '\(%rsp\), ' crowded.s)
shows '(add|xor|imul)q.*\(%rsp\), ' cat crowded.s  # some of them are folded
huecc $flags --count --stats=stats.json crowded.c main.c -o program
./program
huecc --export-counts=huecc.counts > counts.json
for kind in "spill_stores $stores" "reloads $reloads" "saves $(grep -c push crowded.s)" \
  "restores $(grep -c pop crowded.s)" "copies $(grep -cE 'mov[lq]\s+%\w+, %\w+$' crowded.s)"; do
  read -r name amount <<< "$kind"
  holds counts.json "named(it['functions'], 'crowded')['$name'] == $amount"
  holds stats.json "it['files'][0]['functions'][0]['counts']['code.$name'] == $amount"
done
holds counts.json "[line['line'] for line in named(it['functions'], 'crowded')['lines']
                    if line['reloads']] == [5]"
shows ' crowded.c:5 in crowded$' huecc --show-counts=huecc.counts
