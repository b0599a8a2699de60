long mix(const long *p, long n, long bonus) {
  long a = 1, b = 2, c = 3, d = 4;
  while (n--) {
    a += p[n];
    b ^= a;
    c += b;
    d ^= c;
  }
  return d + bonus;
}
