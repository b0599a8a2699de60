// Aliases, weak references, inline-only bodies, and the order of constructors and destructors.
#include <stdio.h>
#include <stdlib.h>

static int hidden(void) { return 7; }
int exposed(void) __attribute__((alias("hidden")));
extern int absent(void) __attribute__((weak));
static int also_absent(void) __attribute__((weakref("nowhere")));
static inline int never_used(void) { extern int undefined(void); return undefined(); }

// A wrapper that reaches the real function by another name, as glibc's do.
extern int real_atoi(const char *) asm("atoi");
extern int wrapped(const char *) asm("atoi");
extern inline __attribute__((gnu_inline)) int wrapped(const char *text) { return real_atoi(text); }

__attribute__((constructor)) static void second(void) { puts("second"); }
__attribute__((constructor(200))) static void first(void) { puts("first"); }
__attribute__((destructor(200))) static void last(void) { puts("last"); }
__attribute__((destructor)) static void next_to_last(void) { puts("next to last"); }
static void at_exit(void) { puts("at exit"); }

int main(void) {
  if (0) never_used();
  atexit(at_exit);
  printf("%d %d %d %d\n", exposed(), !absent, !also_absent, wrapped("12"));
}
