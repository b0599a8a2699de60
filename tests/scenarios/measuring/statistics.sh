source "$(dirname "$1")/_json.sh"
cat > sum.c <<'END'
static int square(int n) { return n * n; }
int sum(int n) {
  int total = 0;
  for (int i = 0; i < n; i++) total += square(i);
  return total;
}
END
echo 'int sum(int); int main(int count, char** words) { return sum(count); }' > main.c
huecc -O2 -c --stats=stats.json sum.c main.c
holds stats.json "[file['name'] for file in it['files']] == ['sum.c', 'main.c']"
sum="named(it['files'][0]['functions'], 'sum')"
holds stats.json "$sum['line'] == 2 and $sum['nanoseconds'] > 0 and $sum['counts']['passes.phis_left'] >= 2"
holds stats.json "$sum['counts']['code.bytes'] == $((16#$(nm -S sum.o | awk '/ sum$/ { print $2 }')))"
holds stats.json "'code.bytes' not in named(it['files'][0]['functions'], 'square')['counts']"
holds stats.json "all(one['instructions_out'] == next['instructions_in']
                      for one, next in zip($sum['steps'], $sum['steps'][1:]))"
holds stats.json "any(step['step'] == 'dce.symbols' and step['instructions_out'] < step['instructions_in']
                      for step in it['files'][0]['steps'])"

huecc -O2 -flto --stats=stats.json --run sum.c main.c
holds stats.json "it['files'][2]['name'] == 'the whole program'"

# Measuring changes no code, and threads change nothing but the times.
for n in $(seq 700); do sed "s/sum/sum$n/; s/square/square$n/" sum.c; done > many.c
huecc -O2 -c many.c -o plain.o
for threads in 1 4; do
  huecc -O2 -c --threads=$threads --stats=- many.c | sed -E 's/"nanoseconds":[0-9]+//g' > $threads.txt
  cmp many.o plain.o
done
cmp 1.txt 4.txt

refuses "would overwrite the input 'sum.c'" huecc -c --stats=sum.c sum.c
refuses 'needs a command that makes IR or machine code' huecc -E --stats=stats.json sum.c
