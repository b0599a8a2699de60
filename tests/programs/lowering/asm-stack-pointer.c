// skip: interpret
// An operand that names rsp reads the stack pointer, and does not overwrite it.
int main(void) {
  register char* stack asm("rsp");
  char local;
  char* seen;
  asm volatile("mov %1, %0" : "=r"(seen) : "r"(stack));
  asm volatile("" : "+r"(stack));
  return (unsigned long)&local - (unsigned long)seen + 4096 >= 8192;
}
