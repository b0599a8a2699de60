# A library that only another library needs still sees the program's definitions.
echo 'int callback(void); int hook(void) { return 0; }
int inner(void) { return callback() + hook(); }' > inner.c
echo 'int inner(void); int outer(void) { return inner(); }' > outer.c
echo 'int outer(void); int callback(void) { return 40; } int hook(void) { return 2; }
int main(void) { return outer() != 42; }' > main.c
huecc -shared -fPIC inner.c -o libinner.so
huecc -shared -fPIC outer.c -L. -linner -o libouter.so
huecc main.c -L. -louter -linner
LD_LIBRARY_PATH=. ./a.out
lacks libinner readelf -d a.out
