// There are too few registers for all values. Those that only pass through the loop are spilled,
// and the loop itself stays off the stack.
// flags: --registers=6
long work(const long *in, long count) {
  long a = in[0], b = in[1], c = in[2], d = in[3], e = in[4];
  __asm__ volatile("" ::: "memory");
  long hash = 1;
  for (long i = 0; i < count; i++) hash = hash * hash + (i ^ count);
  return ((((hash * a) ^ b) * c) ^ d) * e;
}
// check: \(%rsp\)
// check: p2align
// check-not: %rsp
// check: imul
// check-not: %rsp
// check: j(l|ne)
// check: \(%rsp\)
