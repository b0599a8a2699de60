struct point {
  int x, y;
};
void shift(struct point *points, long index, int by) { points[index + 2].y += by; }
// check: addl %edx, 20\(%rdi,\s*%rsi,\s*8\)

long times_five(long x) { return x * 5 + 7; }
// check: leaq 7\(%rdi,\s*%rdi,\s*4\), %rax

int is_marked(const unsigned *flags) { return *flags & 0x400 ? 3 : 9; }
// check: testb \$4, 1\(%rdi\)

unsigned long widened(unsigned a, unsigned b) { return a * b; }
// check: imull
// check-not: mov. %eax, %eax
// check: ret

int next(int);
int forward(int x) { return next(x + 1); }
// check: jmp next
