# Strong, weak, common and COMDAT definitions; constructors; section boundaries; merged strings.
cat > one.c <<'END'
#include <stdio.h>
__attribute__((weak)) int choice(void) { return 1; }
int shared_counter;
__attribute__((section("registry"), used)) static const int entry = 20;
__attribute__((constructor(200))) static void late(void) { printf("b"); }
__attribute__((constructor)) static void last(void) { printf("c "); }
__attribute__((destructor)) static void bye(void) { puts(" bye"); }
const char *text_of_one(void) { return "the same text"; }
END
cat > two.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int choice(void) { return 2; }
int shared_counter, only_once(void);
__attribute__((section("registry"), used)) static const int entry = 22;
__attribute__((constructor(101))) static void early(void) { printf("a"); }
extern const int __start_registry[], __stop_registry[];
const char *text_of_one(void);
static void leave(void) { printf(" exit"); }
int main(void) {
  int sum = shared_counter;
  for (const int *p = __start_registry; p < __stop_registry; p++) sum += *p;
  const char *volatile text = "the same text";
  printf("%d %d %d %d", choice(), sum, only_once(), text == text_of_one());
  atexit(leave);
}
END
cat > group.s <<'END'
.section .text.only_once,"axG",@progbits,only_once,comdat
.globl only_once
only_once: .cfi_startproc; movl $7, %eax; ret; .cfi_endproc
.section .note.GNU-stack,"",@progbits
END
gcc -O2 -fcommon -c one.c two.c group.s
for mode in -pie -no-pie -static -Wl,--gc-sections -Wl,-z,now -s; do
  huecc $mode one.o two.o group.o group.o
  prints "abc 2 42 7 1 exit bye" ./a.out
done

huecc -r one.o group.o group.o -o part.o
huecc part.o two.o group.o
prints "abc 2 42 7 1 exit bye" ./a.out
huecc -r part.o two.o -o whole.o
gcc whole.o group.o
prints "abc 2 42 7 1 exit bye" ./a.out

echo '#include <stdio.h>
int __real_puts(const char *), alias(const char *);
int __wrap_puts(const char *text) { return __real_puts("wrapped"); }
int main(void) { puts("plain"); alias(""); }' > wrap.c
huecc wrap.c -Wl,--wrap=puts,--defsym=alias=__wrap_puts
prints $'wrapped\nwrapped' ./a.out
