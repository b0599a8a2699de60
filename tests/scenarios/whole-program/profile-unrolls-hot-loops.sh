# Loops that were unrolled for long runs are still right for short ones, and at the ends of a type.
cat > main.c <<'END'
#include <limits.h>
#include <stdio.h>
#define LOOP(name, T, test, step) \
  __attribute__((noinline)) unsigned long name(T i, T n) { \
    unsigned long a = 1, b = 2; \
    for (; i test n; i += step) { unsigned long t = a * 3 ^ (unsigned long)i; a = b; b = t; } \
    return a + 5 * b; \
  }
LOOP(up, int, <, 1)
LOOP(down, int, >, -1)
LOOP(up_to, long, <=, 3)
LOOP(up_unsigned, unsigned, <, 1)
LOOP(down_unsigned, unsigned, >, -1)
LOOP(around, unsigned, !=, 2)
unsigned long all(int base, int n) {
  unsigned start = base;
  return up(base, base + n) + down(base + n, base) + up_to(base, base + n) + around(start, start + 2 * n) +
         up_unsigned(start, start + n) + down_unsigned(start + n, start);
}
int main(int argc, char** argv) {
  unsigned long sum = all(0, 100000);
  const int bases[] = {0, 1, -9, -40, INT_MIN, INT_MAX - 40};
  for (int i = 0; argc > 1 && i < 6; i++)
    for (int n = 0; n <= 40; n++) sum = sum * 31 + all(bases[i], n);
  printf("%lu\n", sum);
}
END
huecc -O0 main.c -o plain
huecc -O2 -fprofile-generate main.c -o training
./training > /dev/null
huecc -O2 -fprofile-use --verify main.c -o unrolled
huecc -O2 -fprofile-use --skip=loop.stride main.c -o rolled
prints "$(./plain short)" ./unrolled short
xors() { objdump -d --disassemble=up "$1" | grep -c xor; }
[ "$(xors unrolled)" -gt $(($(xors rolled) + 3)) ]
