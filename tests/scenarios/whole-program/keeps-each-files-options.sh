# Options hold for the file that was compiled with them, whatever the others and the link say.
echo 'int wraps(int n) { return n + 1 < n; }' > wraps.c
echo 'int puns(int* i, float* f) { *i = 1; *f = 0; return *i; }' > puns.c
echo 'void use(char*); void guarded(void) { char bytes[64]; use(bytes); }' > guarded.c
cat > main.c <<'END'
#include <stdio.h>
int wraps(int), puns(int*, float*);
void guarded(void);
void use(char* bytes) { *(volatile char*)bytes = 0; }
volatile int largest = 2147483647;
int cell;
void* volatile place = &cell;
int main(void) { guarded(); printf("%d %d\n", wraps(largest), puns(place, place)); }
END
huecc -O2 -flto -fwrapv -c wraps.c
huecc -O2 -flto -fno-strict-aliasing -c puns.c
huecc -O2 -flto -fstack-protector-all -c guarded.c
huecc -O3 -flto -c main.c
huecc main.o wraps.o puns.o guarded.o -o program
prints "1 0" ./program
lacks ' (wraps|puns)$' nm program
shows '__stack_chk_fail' nm program
