# A failed link says who is at fault, and leaves no output.
echo 'double cbrt(double); int missing(void);
int main(int count, char **words) { return cbrt(count) + missing(); }' > main.c
echo 'int twice = 1; int missing(void) { return 0; }' > one.c
echo 'int twice = 2;' > two.c
huecc -c main.c one.c two.c
refuses "undefined reference to 'missing'" huecc main.o -lm
refuses "referenced by main.o \(in 'main'\)" huecc main.o -lm
refuses "add -lm" huecc main.o one.o
refuses "undefined reference to 'main'" huecc one.o
refuses "duplicate symbol 'twice'" huecc main.o one.o two.o -lm
refuses "defined in two.o" huecc main.o one.o two.o -lm
refuses "undefined reference to 'missing'" huecc -shared main.o -lm -Wl,--no-undefined
refuses "cannot find -lnothing" huecc main.o -lnothing
refuses "unsupported linker option '--frobnicate'" huecc main.o -Wl,--frobnicate

head -c 200 one.o > cut.o
refuses "cut.o: malformed ELF file" huecc main.o cut.o
ar rcs whole.a one.o
head -c 300 whole.a > cut.a
refuses "cut.a: malformed archive" huecc main.o cut.a
echo 'INPUT(loop.so)' > loop.so
refuses "includes itself" huecc main.o loop.so
echo 'SECTIONS { }' > layout.ld
refuses "layout.ld:1: not an object" huecc main.o layout.ld
test ! -e a.out
