# -flto inlines and drops code across objects and archive members, and the objects stay ordinary.
cat > main.c <<'END'
#include <stdio.h>
int scale(int), from_archive(void);
extern int factor;
static int secret(void) { return 1; }
static int counter = 10;
int main(int argc, char** argv) { printf("%d\n", scale(argc) + from_archive() + secret() + counter++ + factor); }
END
cat > scale.c <<'END'
int factor = 3;
static int counter = 100;
__attribute__((noinline)) static int secret(void) { return counter++; }
int scale(int n) { return n * factor + secret(); }
int never_called(void) { return 0; }
END
cat > member.c <<'END'
static int ready;
__attribute__((constructor)) static void prepare(void) { ready = 1000; }
int from_archive(void) { return ready; }
END
echo 'int missing(void); __attribute__((constructor)) void not_picked(void) { missing(); }' > other.c
huecc -O2 -flto -c main.c scale.c member.c other.c
ar rcs libparts.a member.o other.o
inputs="main.o scale.o -L. -lparts"

huecc --verify $inputs -o merged
prints 1117 ./merged
lacks ' (scale|from_archive|never_called|not_picked)$' nm merged
lacks 'huecc.ir' readelf -SW merged

huecc -fno-lto $inputs -o plain
prints 1117 ./plain
shows ' T never_called$' nm plain

gcc $inputs -o foreign
prints 1117 ./foreign
lacks 'huecc.ir' readelf -SW foreign

huecc -O2 -flto -static main.c scale.c member.c -o static
prints 1117 ./static
lacks ' never_called$' nm static
