// A variable of each kind. The comments in capitals mark lines to break on.
#include <stdio.h>

typedef unsigned long Count;
enum Color { kRed, kGreen = 5, kBlue = -1 };
struct Node {
  struct Node *next;
  unsigned flag : 1;
  int small : 5;
  union {
    int whole;
    unsigned char parts[4];
  };
};
struct Large {
  long values[4];
};
struct Opaque;
typedef float Floats __attribute__((vector_size(16)));

const char greeting[] = "hello";
static int matrix[2][3] = {{1, 2, 3}, {4, 5, 6}};
_Thread_local int per_thread = 9;
struct Opaque *opaque;

static long total(struct Large large, double scale, short a, int b, int c, int d, int e, int f, int g) {
  static int calls = 41;
  calls++;
  return large.values[3] * scale + a + b + c + d + e + f + g + calls;  // TOTAL
}

static int grid(int rows, int columns) {
  int cells[rows][columns];
  for (int i = 0; i < rows * columns; i++) cells[i / columns][i % columns] = i;
  return cells[1][1];  // GRID
}

int main(void) {
  Count count = 3;
  enum Color color = kBlue;
  struct Node node = {&node, 1, -3, {.whole = 0x04030201}};
  long double precise = 1.25L;
  _Complex double complex = 1.0 + 2.0i;
  __int128 wide = (__int128)1 << 64;
  _Bool truth = 1;
  Floats floats = {1, 2, 3, 4};
  _Alignas(64) volatile int aligned = 64;
  int (*function)(int, int) = grid;
  int shadowed = 1;
  {
    int shadowed = 2;
    count += shadowed;  // INNER
  }
  count += shadowed;  // OUTER
  count += total((struct Large){{1, 2, 3, 4}}, 0.5, -1, 2, 3, 4, 5, 6, 7);
  count += function(2, 3) + matrix[1][2];
  printf("%lu\n", count);
  return 0;
}
