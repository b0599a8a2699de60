# Where profiles go, and that one that does not fit gets a warning and does no harm.
cat > main.c <<'END'
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
int open, flock;  // the runtime must not count on the C library's
int visit(int n) { return n > 1 ? 2 : n; }
int main(void) {
  int sum = visit(1);
  if (fork() == 0) return visit(0);
  wait(NULL);
  printf("%d\n", sum + visit(5));
}
END
warns() { huecc -O2 "${@:2}" main.c -o program 2> messages; shows "warning: .*$1" cat messages; prints 3 ./program; }
warns 'there is no profile' -fprofile-use

# The child adds only its own call, and the program may run from anywhere.
huecc -fprofile-generate -fprofile-update=atomic -O2 main.c -o training
(cd / && prints 3 "$OLDPWD/training")
shows '@visit.* count 3 ' huecc -O2 -Werror -fprofile-use --passes=, --emit=ssa main.c
cp main.hueprof saved
huecc -O2 -Werror -fprofile-use=saved -c main.c

huecc -O2 -fprofile-generate=new/folder main.c -o elsewhere
prints 3 ./elsewhere
huecc -O2 -Werror -fprofile-use=new/folder main.c

printf 'x' | dd of=main.hueprof bs=1 seek=120 conv=notrunc status=none
warns 'it is damaged' -fprofile-use
prints 3 ./training
cmp main.hueprof saved
head -c 50 saved > short
warns 'it is damaged' -fprofile-use=short
warns 'not a profile' -fprofile-use=main.c
printf '\011' | dd of=saved bs=1 seek=8 conv=notrunc status=none
warns 'unknown version 9' -fprofile-use=saved

sed -i 's/return n > 1/if (n < 0) puts("negative"); return n > 1/' main.c
warns "'visit' has changed" -fprofile-use
lacks "'main' has changed" cat messages
