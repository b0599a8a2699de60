// scalar_storage_order reverses the bytes of members, and the order of bit-fields.
#include <stdio.h>

struct __attribute__((packed, scalar_storage_order("big-endian"))) header {
  unsigned version : 4, length : 20;
  int flags : 3;
  unsigned long wide : 64;
  short ports[2];
  double real;
  __int128 large;
};
#define VALUES(n) {4, 0x12345, -2, 0x0123456789abcdef, {80, n}, 1.5, 258}
static struct header fixed = VALUES(443);

static void show(const struct header *h) {
  for (size_t i = 0; i < sizeof *h; i++) printf("%02x", ((const unsigned char *)(const void *)h)[i]);
  printf("\n%d %x %d %lx %d %g %d\n", h->version, h->length, h->flags, (long)h->wide,
         h->ports[h->version & 1], h->real, (int)h->large);
}

int main(int argc, char **argv) {
  struct header local = VALUES(argc);
  show(&fixed);
  local.version++, local.length <<= 4, local.wide += 0x11, local.ports[argc] -= 3, local.real *= 3;
  show(&local);
}
