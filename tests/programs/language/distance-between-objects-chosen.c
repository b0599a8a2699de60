// The distance between two objects leads from one to the other, whichever way it was chosen.
#include <stdint.h>
#include <stdio.h>

int first, second, third;
volatile int sink;

__attribute__((noinline)) int by_phi(int which) {
  uintptr_t distance;
  if (which) {
    sink = 1;
    distance = (uintptr_t)&second - (uintptr_t)&first;
  } else {
    distance = (uintptr_t)&third - (uintptr_t)&first;
  }
  second = 1;
  *(int*)((uintptr_t)&first + distance) = 2;
  return second;
}

__attribute__((noinline)) int by_select(int which) {
  const uintptr_t distance = which ? (uintptr_t)&second - (uintptr_t)&first : 0;
  second = 1;
  *(int*)((uintptr_t)&first + distance) = 2;
  return second;
}

int main(void) { printf("%d %d\n", by_phi(1), by_select(1)); }
