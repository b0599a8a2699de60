#define TWICE(x) x + x

int six = TWICE(1) * 3;  // or is it?
