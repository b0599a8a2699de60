# The output is safe by default, can be unwound and debugged, and does not vary.
cat > main.c <<'END'
#include <execinfo.h>
#include <stdio.h>
int never_used(void) { return puts("garbage"); }
__attribute__((noinline)) int depth(int n) {
  void *frames[32];
  return n ? depth(n - 1) : backtrace(frames, 32);
}
int main(void) { printf("%d\n", depth(5) - depth(0)); }
END
gcc -g -ffunction-sections -c main.c
huecc main.o -o program
prints 5 ./program
shows 'DYN \(Position' readelf -h program
shows 'GNU_RELRO' readelf -lW program
shows 'GNU_STACK.* RW ' readelf -lW program
lacks 'RWE' readelf -lW program
shows 'Build ID: [0-9a-f]{40}' readelf -n program
lacks 'Warning|Error' readelf -aw program
huecc main.o -o again
cmp program again

huecc main.o -Wl,--gc-sections,-Map=map -o small
prints 5 ./small
lacks never_used nm small
shows 'depth' cat map
shows 'main.c:8' addr2line -e small "$(nm small | awk '$3 == "main" { print $1 }')"
strip small
prints 5 ./small
shows 'GNU' huecc -Wl,--version
