int always_one(int n) {
  int x = 1;
  while (n-- > 0)
    if (x != 1) x = 2;
  return x;
}
