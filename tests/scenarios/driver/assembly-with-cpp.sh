# In a .S file, what is not C passes through the preprocessor.
cat > main.S <<'END'
#define VALUE 42
#define LABEL(n) .L ## n
# a comment that isn't C
#ifdef __ASSEMBLER__
  .globl main
main: jmp LABEL(1)
LABEL(1): movl $VALUE, %eax
  jmp 1f
1: ret
#endif
END
huecc main.S
status=0
./a.out || status=$?
test $status = 42
