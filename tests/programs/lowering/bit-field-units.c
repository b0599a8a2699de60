// Bit-fields of every span keep their values, and leave their neighbours alone.
#include <stdio.h>
#include <string.h>

struct odd { unsigned a : 8, b : 24; int c : 17; char guard; long d : 41; _Bool e : 1; };
struct __attribute__((packed)) straddling { char a : 3; long b : 64; unsigned __int128 c : 100; };
struct wide { __int128 a : 70; __int128 b : 5; };

static void dump(const void *object, size_t size) {
  for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)object)[i]);
  puts("");
}

int main(void) {
  struct odd o;
  memset(&o, 0xff, sizeof o);
  printf("%d ", o.b = 0x1abcdef);
  printf("%d ", o.c = 0x10001);
  printf("%ld ", (long)(o.d = -5));
  o.e--;
  printf("%d %d %d\n", o.a++, o.guard, o.e);
  dump(&o, sizeof o);

  struct straddling s = {-2, 0x8123456789abcdef, (unsigned __int128)0xfedcba987 << 64 | 77};
  s.b -= 1;
  printf("%d %lx %lx %lx\n", s.a, s.b, (long)((unsigned __int128)s.c >> 64), (long)s.c);

  static struct wide w = {-3, 15};
  w.a <<= 60;
  w.b = w.b + 1;
  printf("%ld %ld %d\n", (long)((__int128)w.a >> 64), (long)w.a, (int)w.b);
}
