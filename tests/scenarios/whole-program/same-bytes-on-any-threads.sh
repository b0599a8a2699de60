for name in first second; do
  for index in $(seq 500); do
    echo "static int step_$index(int n) { int s = 0; while (n--) s += n * $index ^ s; return s; }"
    echo "int ${name}_$index(int n) { return step_$index(n) + step_$index(n / 3); }"
  done > $name.c
done
echo 'int first_1(int); int main(void) { return first_1(0); }' > main.c
huecc -O2 -flto -c main.c first.c second.c
huecc -rdynamic --threads=1 main.o first.o second.o -o one
huecc -rdynamic --threads=4 main.o first.o second.o -o four
cmp one four
./one
