// What may stand in a static initializer, and its value.
#include <string.h>

struct pair { int a; long b[3]; } pairs[4];
static const int limit = 6;
static const char *const greeting = "hello";
static const struct pair model = {1, {2, 3}};

int from_const = limit * 7 + model.b[1] + "abc"[1];
const char *from_pointer = greeting + 1;
long *inside = &pairs[2].b[1] + 1;
long distance = &pairs[3] - &pairs[1];
unsigned long as_integer = (unsigned long)&pairs[1] + 4;
char offset[(unsigned long)&((struct pair *)0)->b[2]];
int truths[] = {!pairs, &pairs[0] == pairs, pairs && 1, 0 && 1 / 0};
int bits[] = {__builtin_clz(1), __builtin_popcountl(-1), __builtin_bswap16(0x1234), -7 / 2, -7 >> 1};
double _Complex product = (1 + 2.0i) * (3 + 4.0i);
struct pair copy = (struct pair){.b[2] = 9};
int *unnamed = (int[]){4, 5} + 1;
__int128 wide = -((__int128)1 << 100);

int main(void) {
  if (from_const != 42 + 3 + 'b' || strcmp(from_pointer, "ello")) return 1;
  if (inside != pairs[2].b + 2 || distance != 2 || as_integer - (unsigned long)pairs != 36) return 2;
  if (sizeof offset != 24 || memcmp(truths, (int[]){0, 1, 1, 0}, sizeof truths)) return 3;
  if (memcmp(bits, (int[]){31, 64, 0x3412, -3, -4}, sizeof bits)) return 4;
  if (__real__ product != -5 || __imag__ product != 10) return 5;
  return copy.b[2] != 9 || *unnamed != 5 || wide >> 100 != -1;
}
