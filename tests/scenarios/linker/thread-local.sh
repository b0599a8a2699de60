# Each model of thread-local storage works in a library, and is relaxed in an executable.
cat > library.c <<'END'
__thread int exported = 10;
static __thread int first = 1, second;
static _Alignas(64) __thread char aligned[3];
int step(void) { return ++exported + ++first + ++second + (int)((long)aligned % 64); }
END
cat > main.c <<'END'
#include <pthread.h>
#include <stdio.h>
extern __thread int exported;
__thread long own = 7;
int step(void);
static void *work(void *unused) {
  int sum = step();
  printf("%d %d %ld ", sum, exported, own++);
  return unused;
}
int main(void) {
  pthread_t thread;
  work(0), work(0);
  pthread_create(&thread, 0, work, 0);
  pthread_join(thread, 0);
}
END
expected="14 11 7 17 12 8 14 11 7 "
for model in "" -fno-plt -mtls-dialect=gnu2 -ftls-model=initial-exec; do
  gcc -O2 -g -fPIC $model -c library.c main.c
  huecc -shared library.o -o library.so
  huecc main.o ./library.so
  prints "$expected" ./a.out
  for mode in -pie -no-pie -static; do
    huecc $mode main.o library.o
    prints "$expected" ./a.out
    lacks 'DTPMOD|TPOFF|TLSDESC' readelf -r a.out
  done
done
gcc -O2 -c library.c
refuses "compile with -fPIC" huecc -shared library.o
