cat > sum.c <<'END'
int sum(const int *p, int n) {
  int total = 0;
  while (n--) total += *p++;
  __asm__("# \"quoted\" \\ &amp;");
  return total;
}
int other(void) { return 0; }
END
count() { huecc -O2 --functions=sum --emit="$1" sum.c | dot -Tplain | grep -c "^$2"; }
blocks=$(huecc -O2 --emit=ssa sum.c | sed '/@other/,$d' | grep -c '^b[0-9]*:')
prints "$blocks" count dot-cfg node
prints "$blocks" count dot-dominators node
prints "$((blocks - 1))" count dot-dominators edge

huecc -O2 --emit=dot sum.c -o all.dot
for text in 'sum: control flow' 'other: dominators' 'sum: interference' '%total.* in r' '&amp;amp;'; do
  shows "$text" dot -Tsvg all.dot
done

# Values that interfere have different registers.
huecc -O2 --emit=dot-interference sum.c | python3 -c 'import re, sys
text = sys.stdin.read()
register = dict(re.findall(r"(\w+) \[label=\".* in (\w+)\"", text))
edges = re.findall(r"(\w+) -> (\w+) \[dir=none\]", text)
assert len(edges) > 2 and all(register[a] != register[b] for a, b in edges)'
refuses 'unsupported value' huecc --emit=dot-calls sum.c
