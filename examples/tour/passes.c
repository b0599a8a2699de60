static int square(int x) { return x * x; }

void fill(int *out, int n, const int *size) {
  for (int i = 0; i < n; i++)
    out[i] = square(*size);
}
