// 128-bit division and conversions, checked against their definitions at many magnitudes.
#include <assert.h>
#include <stdio.h>

typedef unsigned __int128 U;
static unsigned long state = 1;

static unsigned long next(void) {
  state = state * 6364136223846793005 + 1442695040888963407;
  return state ^ state >> 29;
}

static U any(void) {
  U value = next();
  value = value << 64 | next();
  if (next() % 4 == 0) value = -(U)1 << next() % 128;
  return (value >> next() % 128) + next() % 3 - 1;
}

static unsigned long sum;
static void mix(long double value) {
  union { long double value; unsigned long bits; } pun = {value};
  sum = sum * 31 + pun.bits + (value < 0);
}

int main(void) {
  for (int round = 0; round < 50000; ++round) {
    const U a = any(), b = any() | (round % 2);
    if (b == 0) continue;
    assert(a / b * b + a % b == a && a % b < b);
    const __int128 x = round & 2 ? -(a >> 1) : a >> 1, y = round & 4 ? -b : b;
    assert(x / y * y + x % y == x && (x % y == 0 || (x % y < 0) == (x < 0)));
    mix((float)(a >> 1)), mix((double)a), mix((long double)a);
    mix((float)x), mix((double)x), mix((long double)x);
    const __int128 half = x / 2;
    sum += (unsigned long)((__int128)(double)half >> 40) + (unsigned long)((U)(float)(a >> 1) >> 70);
    sum += (unsigned long)(__int128)(long double)half + (unsigned long)(U)(double)(a >> 1);
  }
  printf("%lx\n", sum);
}
