// skip: interpret
// The registers suffice if the narrow constraints choose first, and inputs share with outputs.
static int high_bytes(int x, int y) {
  int first, second, third;
  asm("movzbl %h3, %%esi; movl %%esi, %0; movzbl %h4, %%esi; movl %%esi, %1; movl $4, %2"
      : "=&r"(first), "=&r"(second), "=&r"(third)
      : "Q"(x), "Q"(y)
      : "rsi");
  return first + second + third;
}

static long sum_eight_times(long n) {
  long a, b, c, d, e, f, g, h;
  asm("movq %8, %%r11; addq %9, %%r11; addq %10, %%r11; addq %11, %%r11\n"
      "addq %12, %%r11; addq %13, %%r11; addq %14, %%r11; addq %15, %%r11\n"
      ".irp out, %0, %1, %2, %3, %4, %5, %6, %7\n"
      "movq %%r11, \\out\n"
      ".endr"
      : "=r"(a), "=r"(b), "=r"(c), "=r"(d), "=r"(e), "=r"(f), "=r"(g), "=r"(h)
      : "r"(n), "r"(n + 1), "r"(n + 2), "r"(n + 3), "r"(n + 4), "r"(n + 5), "r"(n + 6), "r"(n + 7)
      : "r11");
  return a + b + c + d + e + f + g + h;
}

int main(void) {
  volatile int one = 1;
  return high_bytes(one << 8, one << 9) != 7 || sum_eight_times(one) != 8 * 36;
}
