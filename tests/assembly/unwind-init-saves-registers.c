// check: pushq %rbx
// check: pushq %rbp
// check: pushq %r12
// check: pushq %r15
// check: call scan_stack
int scan_stack(void);

int collect(void) {
  __builtin_unwind_init();
  return scan_stack() + 1;
}
