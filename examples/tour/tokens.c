#define TWICE(x) x + x

int six(void) {
  return TWICE(1) * 3;  // or is it?
}
