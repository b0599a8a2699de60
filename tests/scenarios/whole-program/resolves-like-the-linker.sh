# Weak, common, inline and ill-matched declarations mean with -flto what they mean without.
cat > one.c <<'END'
#include <stdio.h>
__attribute__((weak)) int overridden(void) { return 1; }
int original(void) __attribute__((alias("overridden")));
__attribute__((weak)) int first_weak(void) { return 10; }
__attribute__((weak)) int weak_datum = 1;
__attribute__((weak)) int absent(void);
int table[2], initialized;
inline int twice(int n) { return 2 * n; }
long unprototyped();
extern const char text[];
extern _Thread_local int local;
void fill(void);
int main(void) {
  fill();
  printf("%d %d %d %d %d ", overridden(), original(), first_weak(), weak_datum, absent == 0);
  printf("%d %d %d %d %s %d\n", table[1], initialized, twice(4), (int)unprototyped(20, 1, 2), text, local);
}
END
cat > two.c <<'END'
int overridden(void) { return 2; }
__attribute__((weak)) int first_weak(void) { return 20; }
int weak_datum = 5, table[1000], initialized = 7;
int twice(int n) { return n + n; }
int unprototyped(int n) { return n + 1; }
char text[] = "abc";
_Thread_local int local;
void fill(void) {
  for (int i = 0; i < 1000; i++) ((volatile int*)table)[i] = i + 1;
  text[0] = 'x';
  local = 9;
}
END
expected="2 1 10 5 1 2 7 8 21 xbc 9"
for first in -flto -fno-lto; do
  for second in -flto -fno-lto "-flto -Os"; do
    huecc -O2 -fcommon $first -c one.c
    huecc -O2 -fcommon $second -c two.c
    huecc --verify one.o two.o -o program
    prints "$expected" ./program
  done
done

echo 'int overridden(void) { return 3; }' > three.c
refuses "duplicate symbol 'overridden'" huecc -O2 -fcommon -flto one.c two.c three.c
refuses "undefined reference" huecc -O2 -flto one.c
