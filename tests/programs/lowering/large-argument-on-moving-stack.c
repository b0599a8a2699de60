// A large argument is copied to where the stack pointer is at the call, not where it was before
// the loop.
struct Large {
  long words[40];
};
struct Aligned {
  _Alignas(64) long words[40];
};

static struct Large large;
static struct Aligned aligned;
static volatile int rounds = 5;
static char *volatile escaped;

__attribute__((noinline)) long ends_of_large(struct Large s) { return s.words[0] + s.words[39]; }
__attribute__((noinline)) long ends_of_aligned(struct Aligned s) {
  return s.words[0] + s.words[39];
}

__attribute__((noinline)) long below_an_array(void) {
  long sum = 0;
  for (int n = 1; n <= rounds; ++n) {
    char array[100 * n];
    escaped = array;
    sum += ends_of_large(large);
  }
  return sum;
}

__attribute__((noinline)) long on_a_boundary(void) {
  long sum = 0;
  for (int n = 1; n <= rounds; ++n) sum += ends_of_aligned(aligned);
  return sum;
}

int main(void) {
  large.words[0] = aligned.words[0] = 100;
  large.words[39] = aligned.words[39] = 11;
  if (below_an_array() != 555) return 1;
  if (on_a_boundary() != 555) return 2;
  return 0;
}
