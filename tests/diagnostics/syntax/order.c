// Messages come in the order of the source, with types as spelled and ranges underlined.
typedef unsigned long length;
struct point { int x; };
length f(struct point p, length n) {
  n = n + p;          // error
  n = missing;        // error
  return n * (n - );  // error
}
