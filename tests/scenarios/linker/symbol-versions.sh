# Version scripts choose exports, and a program keeps the version that it was linked against.
cat > library.c <<'END'
int old_answer(void) { return 1; }
int new_answer(void) { return 2; }
int api_open(void) { return 3; }
int internal(void) { return 4; }
__asm__(".symver old_answer, answer@V1; .symver new_answer, answer@@V2");
END
cat > versions <<'END'
# comment
V1 { global: answer; api_*; local: *; };
V2 { extern "C" { answer; }; } V1;
END
cat > main.c <<'END'
#include <stdio.h>
int answer(void), former(void), api_open(void);
__asm__(".symver former, answer@V1");
int main(void) { printf("%d %d %d\n", answer(), former(), api_open()); }
END
gcc -fPIC -c library.c main.c
huecc -shared library.o -Wl,--version-script=versions -o libanswer.so
shows 'api_open@@V1' readelf -W --dyn-syms libanswer.so
lacks 'internal|old_answer' readelf -W --dyn-syms libanswer.so
for linker in huecc gcc; do
  $linker main.o ./libanswer.so
  prints "2 1 3" ./a.out
done
refuses "no version script defines" huecc -shared library.o
echo 'V1 { global: answer' > broken
refuses "broken:2: expected" huecc -shared library.o -Wl,--version-script=broken
