# Long flat input is ordinary; deep nesting and runaway types are refused clearly.
repeat() { awk -v text="$1" -v count="$2" 'BEGIN { for (i = 1; i <= count; i++) printf text, i, i }'; }

{
  echo "int constant = 0 $(repeat '+ 1' 200000), table[] = { $(repeat '%d,' 300000) };"
  echo "int sum(int x) { return x $(repeat '+ x' 200000); }"
  echo "int chain(int x) { $(repeat 'if (x == %d) return %d; else ' 20000) return 0; }"
  echo "int labels(int x) { switch (x) $(repeat 'case %d: ' 20000) return 1; return 0; }"
  echo "int deep(int x) { return $(repeat '(' 1900) x $(repeat ')' 1900); }"
  echo "int main(void) { return constant != 200000 || table[299999] != 300000 || sum(1) != 200001"
  echo "  || chain(19999) != 19999 || !labels(20000) || deep(0); }"
} > flat.c
huecc -Wall -Werror flat.c -o flat
./flat

echo "int x = $(repeat '(' 100000) 1;" > parentheses.c
refuses "nesting is deeper than the limit" huecc -c parentheses.c
echo "void f(void) $(repeat '{' 100000)" > blocks.c
refuses "nesting is deeper than the limit" huecc -c blocks.c

echo "int sparse[] = {[0x7fffffff] = 1};" > sparse.c
refuses "past the limit of 1 GiB" huecc -c sparse.c
printf 'ssa 1\ndata @sparse size 2000000000 {\n  1900000000: "x"\n}\n' > sparse.ssa
refuses "past the limit of 1 GiB" huecc -c sparse.ssa

echo "typedef int t0;" > doubling.c
for i in $(seq 40); do echo "typedef void (*t$i)(t$((i - 1)), t$((i - 1)));"; done >> doubling.c
refuses "more than the limit" huecc -c doubling.c

echo "typedef unsigned char byte; long f(byte b) { return b + 1; }" > small.c
shows "Name b#[0-9]* : byte lvalue => int" huecc --emit=ast small.c -o -
