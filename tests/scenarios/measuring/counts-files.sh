# Where counts go, when runs add up, and what happens with a file that is no good.
source "$(dirname "$1")/_json.sh"
cat > main.c <<'END'
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>
void visit(int);
static void* work(void* unused) {
  for (int i = 0; i < 100000; i++) visit(i);
  return unused;
}
int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, work, NULL);
  work(NULL);
  pthread_join(thread, NULL);
  if (fork() == 0) return visit(0), 0;
  wait(NULL);
}
END
echo 'void visit(int n) {}' > visit.c
visited() {
  huecc --export-counts=out/counts > counts.json
  holds counts.json "it['runs'] == $1 and named(it['functions'], 'visit')['instructions'] == $1 * $2"
}
flags="-O2 --count=out/counts -fprofile-update=atomic"
huecc $flags main.c visit.c -o program
./program
visited 1 200001  # the child adds only its own call
./program
visited 2 200001

# A change to one file starts the counts of all afresh. Assembly text counts like an object.
sed -i '1i // a new line' main.c
huecc $flags -S visit.c
huecc $flags main.c visit.s -o program
./program
visited 1 200001

# A profile is the same with and without --count.
huecc -O2 -fprofile-generate -fprofile-update=atomic main.c visit.c -o program && ./program
mv visit.hueprof alone && rm main.hueprof
huecc $flags -fprofile-generate main.c visit.c -o program && ./program
cmp visit.hueprof alone

printf 'x' | dd of=out/counts bs=1 seek=50 conv=notrunc status=none
refuses "cannot read the counts in 'out/counts': it is damaged" huecc --show-counts=out/counts
./program
shows 'Executed in 1 run:' huecc --show-counts=out/counts
refuses 'not written by a program built with --count' huecc --show-counts=alone
refuses 'missing' huecc --export-counts=missing
refuses 'needs the name of a file' huecc --count= main.c
