// No vector register outlasts a call. The sum is saved around the cold one, not in each iteration.
void report(void) __attribute__((cold));
double sum(const double *in, long count) {
  double total = 0;
  for (long i = 0; i < count; i++) {
    if (in[i] < 0) report();
    total += in[i];
  }
  return total;
}
// check: comisd
// check-not: \(%rsp\)
// check: ret
// check: movsd %xmm., \d*\(%rsp\)
// check: call report
// check: movsd \d*\(%rsp\), %xmm
