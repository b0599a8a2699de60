long total(const long *prices, long i, long tax) {
  return prices[i + 2] + tax * 5;
}
