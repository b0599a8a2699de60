// Automatic objects are zero wherever their initializers say nothing, each time they are reached.
#include <stdio.h>

struct record { char tag; int bits : 3, more : 9; const char *name; char text[6]; double real; };

static int calls;
static int count(void) { return ++calls; }
static __attribute__((noinline)) struct record make(int n) { return (struct record){n, .real = n}; }

int main(void) {
  for (int round = 0; round < 2; round++) {
    int table[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    const char *names[10] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"};
    int sparse[100] = {[3 ... 5] = count(), [98] = 7};
    struct record list[3] = {{'x', -1, .text = "hi"}, make(round + 1), [2].more = 200};
    printf("%d %d %s %d | %d %d %d %d | ", table[9], table[11], names[8], !names[9], sparse[2],
           sparse[5], sparse[98], sparse[99]);
    printf("%d %d %s %d %g %d %d\n", list[0].bits, list[0].more, list[0].text, list[0].text[5],
           list[1].real, list[2].more, list[2].bits);
    table[11] = sparse[2] = sparse[99] = list[0].text[5] = list[0].more = list[2].bits = 1;
    names[9] = "j";
  }
}
