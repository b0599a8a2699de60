// Leaving the scope of a variable length array does not free what alloca gave within it.
#include <stdio.h>
#include <string.h>
volatile int length = 20;
int main(void) {
  char *kept;
  {
    char name[length];
    strcpy(name, "kept");
    kept = strcpy(__builtin_alloca(length), name);
  }
  char *other = memset(__builtin_alloca(20 * length), 0, 20 * length);
  printf("%s [%s]\n", kept, other);
}
