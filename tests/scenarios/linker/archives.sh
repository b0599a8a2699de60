# Archive members are linked only when needed, in any order of the archives.
echo 'int second(void); int first(void) { return second() + 1; }' > first.c
echo 'int second(void) { return 41; }' > a_member_with_a_long_name.c
echo '#include <stdio.h>
int optional(void) { return 1; }
__attribute__((constructor)) static void greet(void) { puts("linked"); }' > unused.c
echo '#include <stdio.h>
int first(void);
int optional(void) __attribute__((weak));
int main(void) { printf("%d %d\n", first(), optional != 0); }' > main.c
huecc -c first.c a_member_with_a_long_name.c unused.c main.c
ar rcs libfirst.a first.o unused.o
ar rcs libsecond.a a_member_with_a_long_name.o

huecc main.o -L. -lsecond -lfirst
prints "42 0" ./a.out
huecc main.o -Wl,--start-group,libfirst.a,libsecond.a,--end-group
prints "42 0" ./a.out
huecc main.o -Wl,--whole-archive libfirst.a -Wl,--no-whole-archive -L. -l:libsecond.a
prints $'linked\n42 1' ./a.out
huecc main.o -Wl,-u,optional libfirst.a libsecond.a
prints $'linked\n42 1' ./a.out

# A thin archive, one with no index, an empty one, and a script that stands for a library.
mkdir lib
ar rcsT lib/libthin.a first.o
ar rcS lib/libbare.a a_member_with_a_long_name.o
ar rcs lib/libempty.a
echo '/* all three */ GROUP(libthin.a -lbare) INPUT(libempty.a)' > lib/liball.so
huecc main.o -Llib -lall
prints "42 0" ./a.out
