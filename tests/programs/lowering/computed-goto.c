// Labels as values: in tables, as differences, and taken without ever being jumped to.
#include <stdio.h>

static int run(const char *code) {
  static void *const labels[] = {&&halt, &&add, &&twice};
  static const int offsets[] = {0, &&add - &&halt, &&twice - &&halt};
  int value = 0, steps = 0;
  goto *labels[*code++ - '0'];
add:
  value += ++steps;
  goto *(&&halt + offsets[*code++ - '0']);
twice:
  value *= 2;
  goto *labels[*code++ - '0'];
halt:
  return value;
}

static int is_somewhere(void) {
  void *volatile address = &&unreached;
  return address != 0;
unreached:
  return -1;
}

int main(void) { printf("%d %d %d\n", run("0"), run("1121220"), is_somewhere()); }
