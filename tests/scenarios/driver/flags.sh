# Flags have gcc's meaning, and those whose promise is not kept are refused.
echo 'int puts(const char *); int main(int n, char **a) { puts(a[n - 1]); return n; }' > echo.c
expand() { local text=$1; shift; huecc -E -P "$@" - <<< "$text"; }

prints '1 2 (3) D' expand 'A B C(3) D' -DA -D B=2 '-DC(x)=(x)' -DD -UD
prints '4' expand A -Wp,-DA=4
prints '199901L 1' expand '__STDC_VERSION__ __STRICT_ANSI__' -std=iso9899:1999
prints '201710L 1 2 __PIE__' expand '__STDC_VERSION__ __OPTIMIZE__ __PIC__ __PIE__' -O2 -fPIC
echo '#define FORCED A' > forced.h
prints '5' expand FORCED -include forced.h -DA=5
printf '%s\n' "'-DA=two words'" '@more' > arguments
echo '-DB=\"quoted\"' > more
prints 'two words "quoted"' expand 'A B' @arguments
shows '^#define C\(x,\.\.\.\) #x$' huecc -dM -E '-DC(x, ...)=#x' -x c /dev/null

for flag in -fsanitize=address -mavx2 -m32 -Wnonsense -std=c++11 -ftrapv -fopenmp --bogus; do
  refuses 'unknown|unsupported' huecc -c echo.c "$flag"
done
huecc -c echo.c -pipe -mtune=generic -funroll-loops -fno-tree-vectorize -Wno-nonsense -Wcast-align
refuses 'needs an argument' huecc echo.c -o
refuses 'no input files' huecc -O2
refuses "cannot read 'absent.c'" huecc absent.c
refuses 'names one file' huecc -c echo.c echo.c -o both.o
refuses 'at least 6' huecc -c echo.c --registers=2
refuses 'no stage' huecc -c echo.c --dump-after=nothing

echo 'int f(void) { int unused; return 0; }' > warns.c
huecc -c warns.c -Werror
huecc -c warns.c -Wno-unused-variable -Wall -Werror
huecc -c warns.c -Wall -Werror -w
huecc -c warns.c -Wall -Werror -Wno-error=unused-variable 2> /dev/null
refuses 'Werror=unused-variable' huecc -c warns.c -Werror=unused

status=0
huecc --run echo.c -- first -last > said || status=$?
test $status = 3
prints '-last' cat said
echo 'int system(const char *); int main(void) { return system("ulimit -s"); }' > stack.c
prints "$(ulimit -s)" huecc --run stack.c

huecc -E echo.c -o echo.i && huecc -S echo.i && huecc -c echo.s && huecc echo.o
shows 'a.out' sh -c './a.out || true'
shows 'echo.c:1:1.keyword.int' huecc --emit=tokens echo.c
shows '@main' huecc --emit=ssa echo.c
shows 'total' sh -c '"$HUECC" -c -O2 -ftime-report echo.c 2>&1'

prints 'x86_64-linux-gnu' huecc -dumpmachine
prints 'ld' huecc -print-prog-name=ld
test -f "$(huecc -print-file-name=crt1.o)"
shows '^ ld .*-L/usr/lib/x86_64-linux-gnu' sh -c '"$HUECC" -v echo.c 2>&1'
shows '^ /usr/include$' sh -c '"$HUECC" -v -c echo.c 2>&1'
shows 'gcc version 4.7' huecc -v
shows '-fwrapv' huecc -v --help
shows 'passes=PASS' huecc --help
shows '^\.TH HUECC' huecc --help=man
prints 'tokens' bash -c 'source <("$HUECC" --help=bash)
  COMP_LINE="huecc --emit=to" COMP_POINT=15 COMP_WORDBREAKS="=" _huecc; echo "${COMPREPLY[@]}"'
