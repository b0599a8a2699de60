double scale(double x, int n) {
  return x * (n + 1);
}
