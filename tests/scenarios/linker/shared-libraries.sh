# A library and its user agree on addresses, whatever the user's code model.
cat > library.c <<'END'
int counter = 5;
const int table[2] = {3, 4};
int from_program(void);
int hook(void) { return 1; }
void *address_of_bump(void);
int bump(void) { return ++counter + hook() + from_program(); }
void *address_of_bump(void) { return bump; }
static int fast(void) { return 9; }
static void *choose(void) { return fast; }
int chosen(void) __attribute__((ifunc("choose")));
END
cat > main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
extern int counter, bump(void), chosen(void);
extern const int table[2];
extern char **environ;
void *address_of_bump(void);
int hook(void) { return 100; }
int from_program(void) { return 1000; }
static int slow(void) { return 8; }
static void *choose(void) { return slow; }
int own(void) __attribute__((ifunc("choose")));
int (*pointer)(void) = own;
int main(void) {
  counter = 10;
  int sum = bump();
  clearenv();
  fprintf(stdout, "%d %d %d %d %d ", sum, counter, table[1], address_of_bump() == bump, !environ);
  printf("%d %d %d\n", chosen(), own(), pointer == own);
}
END
gcc -fPIC -c library.c
huecc -shared library.o -Wl,-soname,libcount.so.1,--hash-style=both -o libcount.so.1
ln -s libcount.so.1 libcount.so
for code in "-fPIC -mcmodel=large" -fPIE "-fPIC -fno-plt" "-fno-pic -no-pie" -fPIC; do
  gcc $code -c main.c
  huecc $(grep -o -- -no-pie <<<"$code" || true) main.o -L. -lcount '-Wl,-rpath,$ORIGIN'
  prints "1111 11 4 1 1 9 8 1" ./a.out
done
shows 'NEEDED.*libcount.so.1' readelf -d a.out
gcc main.o -L. -lcount '-Wl,-rpath,$ORIGIN' -o by_gcc
prints "1111 11 4 1 1 9 8 1" ./by_gcc

# A library with only the older kind of hash table.
gcc -shared library.o -Wl,--hash-style=sysv -o libold.so
huecc main.o ./libold.so
prints "1111 11 4 1 1 9 8 1" ./a.out

huecc -shared library.o -Wl,-Bsymbolic-functions -o libcount.so.1
prints "1012 11 4 1 1 9 8 1" ./by_gcc

echo 'int main(void) {}' > empty.c
huecc empty.c -Wl,--as-needed -lm
lacks 'libm\.so' readelf -d a.out
huecc empty.c -Wl,--no-as-needed -lm
shows 'libm\.so' readelf -d a.out
