# Each pass and step can be skipped, or be all that runs, and the program stays right.
cat > main.c <<'END'
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
extern inline __attribute__((gnu_inline, always_inline)) int only_inline(int n) { return n + 1; }
extern inline __attribute__((gnu_inline, always_inline)) int say(const char* format, ...) {
  return printf(format, __builtin_va_arg_pack());
}
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
int main(int count, char** words) {
  char text[16];
  strcpy(text, "seven");
  int total = __builtin_constant_p(count) + (__builtin_object_size(text, 0) >= 16);
  for (int i = 0; i < 10; i++) total += only_inline(i) / 3;
  if (open(words[0], count > 9 ? O_RDWR : O_RDONLY) == 0) return 1;
  say("%d %d %s\n", total, fibonacci(10), text);
}
END
steps=$(huecc --help=passes | grep -F .)
for name in $steps $(cut -d. -f1 <<< "$steps" | uniq); do
  for flag in --skip --passes; do
    prints '16 55 seven' huecc -O2 -D_FORTIFY_SOURCE=2 --verify $flag=$name --run main.c
  done
done
for limit in 0 1 5 20; do
  prints '16 55 seven' huecc -O2 -D_FORTIFY_SOURCE=2 --verify --bisect=$limit --run main.c
done
for order in O2,dce inline.calls,inline.varargs "$(tac <<< "$steps" | paste -sd,)"; do
  prints '16 55 seven' huecc -O2 -D_FORTIFY_SOURCE=2 --verify --passes="$order" --run main.c
done
