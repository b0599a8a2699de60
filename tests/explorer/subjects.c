// Small functions that between them make every replay do something.
int next(int);

// A loop with a branch: phis, one that pruning skips, and a constant that only SCCP can find.
int collatz(unsigned n) {
  int steps = 0, stride = 1;
  while (n > 1) {
    unsigned half = n / 2;
    if (n % 2)
      n = 3 * n + 1;
    else
      n = half;
    if (stride != 1) stride = 2;
    steps += stride;
  }
  return steps;
}

// A semidominator that is not the immediate dominator.
int tangle(int a, int b) {
  int x = 0;
  if (a) {
    x = next(1);
    if (b)
      x++;
    else
      goto out;
  }
  x += next(2);
out:
  return x;
}

int swap(int a, int b, int n) {
  do {
    int t = a;
    a = b;
    b = t;
  } while (next(a) < n);
  return a - b;
}

int *lost_copy(int **p) {
  int **before;
  do {
    before = p;
    p = (int **)*p;
  } while (p);
  return (int *)before;
}

// More values live across a call than there are registers to survive it.
int crowded(int *v, int n) {
  int a = v[0], b = v[1], c = v[2], d = v[3], e = v[4], f = v[5], g = v[6];
  for (int i = 0; i < n; i++) a += next(i) * b + c;
  return a * b + c * d + e * f + g;
}

// Here there is no loop to plan for, so the call itself evicts.
int spread(int *v) {
  int a = v[0], b = v[1], c = v[2], d = v[3], e = v[4], f = v[5], g = v[6], h = v[7];
  int x = next(0);
  return (((((((x + a) * b + a) * c + a) * d) ^ e) * f) ^ g) * h;
}

// Each variable takes over the next one's value, which must happen in the right order.
int shift(int a, int b, int c) {
  while (next(a)) {
    int d = next(c);
    a = b;
    b = c;
    c = d;
  }
  return 0;
}

const char *markup(void) {
  return "</script><img src=x onerror=alert(1)><!-- $& @RECORDING@"; /* <b>not bold</b> */
}
