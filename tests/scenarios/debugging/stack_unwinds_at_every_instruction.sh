cat >frames.c <<'END'
volatile int sink;
#define SEPARATE __attribute__((noinline))
SEPARATE void use(void *pointer) { sink = pointer != 0; }
SEPARATE int early_exit(int n) {
  if (n < 2) return n;
  return early_exit(n - 1) * 3 + (early_exit(n - 2) ^ sink);
}
SEPARATE int large(int n) {
  char pages[20000];
  if (n > 5) return 1;
  use(pages);
  return n;
}
SEPARATE int dynamic(int n) {
  _Alignas(64) char aligned[64];
  char variable[n];
  use(aligned);
  use(variable);
  return n + sink;
}
SEPARATE int tail(int n) {
  use(0);
  if (n & 1) return large(n);
  return n ? dynamic(n) : 0;
}
int main(void) {
  for (int n = 0; n < 8; n++) sink = early_exit(n & 3) + tail(n);
}
END
gcc -c "$HERE/_single_step.c" -o step.o
for flags in -O0 -O2 '-O2 -fno-omit-frame-pointer' '-Os -fstack-protector-strong'; do
  huecc $flags -c frames.c
  gcc step.o frames.o -Wl,--wrap=main -o program
  prints 'unwound at every step' ./program
done
