// A choice between two functions may return if one of them does.
#include <stdio.h>
#include <stdlib.h>
static void warn(int status) { puts("warned"); }
void (*fatal)(int) __attribute__((noreturn)) = exit;
void (*mild)(int) = warn;
volatile int is_fatal;
int main(void) {
  (is_fatal ? fatal : mild)(1);
  puts("back");
}
