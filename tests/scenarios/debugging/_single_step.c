// Linked into a program, this unwinds the stack after every instruction from the start of main, and
// fails unless it arrives at the caller of main with the callee-saved registers intact.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>
#include <unwind.h>

int __real_main(int argc, char **argv);
extern char __executable_start[], etext[];

enum { kTrapFlag = 0x100, kRbx = 3, kRbp = 6, kR15 = 15 };
static const int kChecked[] = {kRbx, kRbp, 12, 13, 14, kR15};
static _Unwind_Word expected[6];
static int has_expected, has_arrived;
static long steps;

int __wrap_main(int argc, char **argv);

static _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *unused) {
  if (_Unwind_GetRegionStart(frame) != (_Unwind_Ptr)__wrap_main) return _URC_NO_REASON;
  has_arrived = 1;
  for (int i = 0; i < 6; i++) {
    if (!has_expected) expected[i] = _Unwind_GetGR(frame, kChecked[i]);
    has_arrived &= expected[i] == _Unwind_GetGR(frame, kChecked[i]);
  }
  has_expected = 1;
  return _URC_END_OF_STACK;
}

static void on_step(int signal, siginfo_t *info, void *context) {
  char *pc = (char *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  if (pc == (char *)__real_main) steps++;
  if (steps == 0 || pc < __executable_start || pc >= etext) return;
  if (_Unwind_FindEnclosingFunction(pc + 1) == (void *)__wrap_main) steps = -steps;
  if (steps < 0 || !_Unwind_FindEnclosingFunction(pc + 1)) return;  // a PLT has no table
  steps++;
  has_arrived = 0;
  _Unwind_Backtrace(visit, NULL);
  if (!has_arrived) {
    fprintf(stderr, "cannot unwind at %#lx\n", (long)(pc - __executable_start));
    _Exit(1);
  }
}

int __wrap_main(int argc, char **argv) {
  sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
  asm volatile("pushf; orw %0, (%%rsp); popf" : : "i"(kTrapFlag));
  const int status = __real_main(argc, argv);
  asm volatile("pushf; andw %0, (%%rsp); popf" : : "i"(~kTrapFlag));
  printf("unwound %s\n", labs(steps) > 100 ? "at every step" : "too seldom");
  return status;
}
