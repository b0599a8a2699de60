// Elided braces, designators and overriding give the same static and automatic objects.
#include <stdio.h>

struct inner { int a[2]; int : 3; int b; };
struct outer { struct inner in[2]; union { char c; int d[2]; }; char text[4]; };

static void show(const struct outer *o) {
  for (int i = 0; i < 2; i++) printf("%d %d %d | ", o->in[i].a[0], o->in[i].a[1], o->in[i].b);
  printf("%d %d | %.4s\n", o->d[0], o->d[1], o->text);
}

#define BOTH(...)                            \
  do {                                       \
    static struct outer fixed = __VA_ARGS__; \
    struct outer automatic = __VA_ARGS__;    \
    show(&fixed);                            \
    show(&automatic);                        \
  } while (0)

static struct { int n; short items[]; } flexible = {3, {7, 8, 9}};
static int calls;
static int next(void) { return ++calls; }

int main(void) {
  BOTH({1, 2, 3, 4, 5, 6, 7, "full"});
  BOTH({.in[0].a[1] = 1, 2, {{3}, 4}, .text = {"ab"}});
  BOTH({.in[1].b = 1, .in[1] = {{2}}, .d = {3, 4}, .c = 5});
  BOTH({.text = "abc", .text[1] = 'x', .in[0 ... 1].a[0 ... 1] = 6, 7});
  BOTH({.in[0].b = 9, .in = {[0 ... 1] = {{1, 2}}, [1].a[0] = 3}});
  int open[] = {[5] = 1, [1 ... 3] = next(), 8};
  printf("%zu %d %d %d %d %d\n", sizeof open, open[1], open[3], open[4], calls, flexible.items[2]);
  return 0;
}
