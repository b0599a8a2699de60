long alternate(long a, long b, long n) {
  do {
    long t = a;
    a = b;
    b = t;
  } while (--n);
  return a - b;
}
