# ./dev lab on a program of the user's own.
source "$(dirname "$1")/_json.sh"
root=$(dirname "$1")/../../..
lab() { PYTHONPATH=$root python3 -m bench.lab -o out "$@"; }
cat > mix.c <<'END'
#include <stdio.h>
int main(int count, char** words) {
  unsigned long a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8;
  for (int i = 0; i < 1000; i++) a += h * count, b ^= a, c += b, d ^= c, e += d, f ^= e, g += f, h ^= g;
  printf("%s %lu %d\n", words[1], a + b + c + d + e + f + g + h, WORD);
}
END
own="mix.c -DWORD=1 -- '{braces} and spaces'"

shows '^\| 6 ' lab --own "$own" --vary registers=16,6
holds out/results.json "[row['spill_code'] > 1000 for row in it['rows']] == [False, True]"
shows '^own,6,huecc --registers=6,mix,[0-9]+' cat out/results.csv

shows '^\| minimal ' lab --own "$own" ssa passes-alone
holds out/results.json "(phis := {row['variant']: row.get('ssa.phis') for row in it['rows']})
                        and phis['minimal'] >= phis['semi-pruned'] >= phis['pruned'] == 9"
shows 'passes-alone.svg' cat out/report.md
for plot in out/{own,ssa,passes-alone}.svg; do
  python3 -c 'import sys, xml.dom.minidom; xml.dom.minidom.parse(sys.argv[1])' "$plot"
done

# A variant that prints something else fails the run, and has no figures.
status=0
lab --own "mix.c -Dword=1 -DWORD=word -- x" -c huecc -c 'huecc -include wrong.h' > said 2>&1 || status=$?
test $status = 1 && shows "FAILED mix, huecc -include wrong.h: exit status 1" cat said
printf '#undef word\n#define word 2\n' > wrong.h
lab --own "mix.c -Dword=1 -DWORD=word -- x" -c huecc -c 'huecc -include wrong.h' > said 2>&1 || true
shows "FAILED mix, huecc -include wrong.h: printed" cat said
holds out/results.json "['instructions' in row for row in it['rows']] == [True, False]"

refuses 'unknown: nonsense' lab nonsense
refuses "there is no metric 'speed'" lab --own "$own" -c huecc --metrics speed
