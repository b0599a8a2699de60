#include <stdio.h>

int main(void) {
  puts("Hello from huecc!");
  return 0;
}
