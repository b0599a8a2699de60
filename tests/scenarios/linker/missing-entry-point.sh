# An executable without its entry point starts at its first instruction.
echo 'void begin(void) { __asm__ volatile("syscall" : : "a"(60), "D"(0)); }' > begin.c
huecc -nostdlib begin.c 2> warnings
shows "entry point '_start' is not defined" cat warnings
./a.out
