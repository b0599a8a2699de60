// The C library calls back into the program, and longjmp leaves through both.
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf escape;
static sigjmp_buf recovery;

static int compare(const void *a, const void *b) {
  if (*(const int *)a < 0 || *(const int *)b < 0) longjmp(escape, 0);
  return *(const int *)a - *(const int *)b;
}
static void on_signal(int number) { siglongjmp(recovery, number); }

static void print(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
}

int main(void) {
  static int numbers[] = {3, 1, 2, -1};
  qsort(numbers, 3, sizeof(int), compare);
  const ldiv_t parts = ldiv(17, 5);
  print("%d %d %d %ld %ld %g %Lg %s\n", numbers[0], numbers[1], numbers[2], parts.quot, parts.rem, 0.5, 2.5L, "end");
  if (setjmp(escape) == 0) {
    qsort(numbers, 4, sizeof(int), compare);
    puts("not reached");
  }
  signal(SIGUSR1, on_signal);
  for (volatile int round = 0; round < 2; round++) {
    if (sigsetjmp(recovery, 1) == 0) raise(SIGUSR1);
    else puts("recovered");
  }
}
