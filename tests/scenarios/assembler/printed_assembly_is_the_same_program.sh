source "$HERE/_compare.sh"
cat >source.c <<'END'
#include <stdio.h>
extern int missing(void) __attribute__((weak));
static const char *const words[] = {"zero", "one", "t\"w\\o\n"};
_Thread_local int counter = 3;
int zeros[1000], été = 2;
int original(int x) { return x + été; }
int alias(int) __attribute__((alias("original")));
__attribute__((section("own"), used)) static int placed = 4;
__attribute__((constructor(200))) static void start(void) { counter++; }
asm(".globl from_asm\nfrom_asm: movl $5, %eax\nret");
int from_asm(void);

long double pick(int n, double x) {
  static void *const labels[] = {&&even, &&odd};
  switch (n) {
    case 0: x += 1.5; break;
    case 1: x *= from_asm(); break;
    case 2: x -= counter; break;
    case 3: x /= alias(n); break;
    case 4: x = -x; break;
    case 5: x = zeros[n]; break;
  }
  goto *labels[n & 1];
even:
  return 1.5L - x / 3.0L;
odd:
  asm goto("testl %0, %0; jnz %l1" : : "r"(n - 1) : : even);
  return x;
}

int main(void) {
  for (int n = 0; n < 6; n++) printf("%.2Lf ", pick(n, 2));
  printf("%s %d\n", words[counter % 3], missing ? 1 : 0);
}
END
for flags in -O0 -O2 '-O2 -fPIC -ffunction-sections -fdata-sections'; do
  huecc $flags -c source.c -o direct.o
  huecc $flags -S source.c
  huecc -c source.s -o ours.o
  as source.s -o gnu.o
  same_objects ours.o gnu.o
  for object in direct.o ours.o gnu.o; do
    huecc $object -o program
    prints '0.33 10.00 2.17 1.37 2.17 1.50 one 0' ./program
  done
done
