// skip: interpret
// Two functions may set the same assembler symbol.
#define ADD_BELOW(limit, x) \
  asm(".set i, 0; .rept " #limit "; addl $i, %0; .set i, i + 1; .endr" : "+r"(x))

__attribute__((noinline)) int add_three(int x) {
  ADD_BELOW(3, x);
  return x;
}

__attribute__((noinline)) int add_six(int x) {
  ADD_BELOW(4, x);
  return x;
}

int main(void) { return add_three(0) != 3 || add_six(0) != 6; }
