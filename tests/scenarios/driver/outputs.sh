# Outputs appear whole or not at all, and never replace an input.
echo 'int main(void) { return 0; }' > good.c
echo '#include "part.h"' > uses.c
echo 'int part;' > part.h
echo 'int broken(' > bad.c
mkdir out

refuses 'error' huecc -c bad.c -o out/bad.o
refuses 'error' huecc good.c bad.c -o out/program
refuses 'cannot write' huecc -c good.c -o missing/good.o
refuses 'No space left' huecc -c good.c -o /dev/full
prints '' ls -A out

# A write that fails half-way leaves the old file.
echo old > out/program
(trap '' XFSZ; ulimit -f 1; refuses 'File too large' huecc good.c -o out/program)
prints 'old' cat out/program
prints 'program' ls -A out

ln -s good.c alias.c
refuses 'would overwrite' huecc good.c -o good.c
refuses 'would overwrite' huecc -c good.c -o alias.c
refuses 'would overwrite' huecc -c uses.c -o part.h
refuses 'would overwrite' huecc -c uses.c -MD -MF ./uses.c
prints 'int part;' cat part.h

huecc good.c -o /dev/null
test -c /dev/null
huecc -c good.c -o - > piped.o
huecc -c good.c
cmp good.o piped.o

# A good file is still compiled when its neighbour fails.
refuses 'error' huecc -c bad.c uses.c
test -f uses.o

# Relinking a running program.
echo 'int getchar(void); int main(void) { return getchar() != 10; }' > waits.c
huecc waits.c -o running
mkfifo pipe
./running < pipe &
exec 3> pipe
huecc good.c -o running
echo >&3
wait $!
