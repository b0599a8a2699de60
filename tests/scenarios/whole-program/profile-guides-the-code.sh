# Counts from several runs add up, and become odds, case weights, cold code and direct calls.
cat > main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int triple(int), negate(int);
int (*volatile operation)(int) = triple;
void never(int n) { printf("never %d\n", n); }
int pick(int n) {
  switch (n) {
    case 1: return rand();
    case 2: return abs(rand()) + 1;
    case 3: return 3 * rand();
    case 4: return getchar();
    case 77: return 5;
    default: return 0;
  }
}
int main(int argc, char** argv) {
  long sum = 0;
  if (argc > 2) operation = negate;
  for (int i = 0; i < 1000; i++) {
    if (i % 4 == 0) sum += pick(atoi(argv[1]));
    sum += operation(i);
  }
  if (sum == 0) never(argc);
  printf("%ld\n", sum);
  exit(0);
}
END
echo 'int triple(int n) { return 3 * n; } int negate(int n) { return -n; }' > operations.c
huecc -O2 -fprofile-generate --verify -c main.c operations.c
huecc main.o operations.o -o training
prints 1499750 ./training 77
prints 1499750 ./training 77

use="huecc -O2 -Werror --verify -fprofile-use"
$use --passes=, --emit=ssa main.c > main.ssa
shows '@main.* count 2 ' cat main.ssa
shows '@pick.* count 500 ' cat main.ssa
shows '@never.* cold count 0 ' cat main.ssa
shows 'odds 0.[27]5 measured' cat main.ssa
shows '\[77: .* odds 1\]' cat main.ssa
huecc --passes=, --emit=ssa main.ssa | cmp - main.ssa

$use -S main.c
shows 'text.unlikely' cat main.s
prints 77 sh -c "sed -n '/^pick:/,\$p' main.s | grep -m1 cmp | grep -o '[0-9][0-9]*'"

$use -flto -c main.c operations.c
huecc --verify main.o operations.o -o tuned
shows 'lea.*<triple>' objdump -d --disassemble=main tuned
prints 1499750 ./tuned 77
prints -499500 ./tuned 0 untrained
