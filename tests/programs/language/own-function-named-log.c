// flags: -w _own-log.c
// skip: interpret
// A function that only shares its name with one of the math library may write anything.
#include <stdio.h>

void log(const char *message);
extern int logged;

int main(void) {
  logged = 0;
  log("one");
  printf("%d\n", logged);
}
