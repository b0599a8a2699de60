# The definitions that -dD leaves in a .i file are not applied a second time.
printf 'int x = 1;\n#define x (x + 1)\nint main(void) { return x != 2; }\n' > main.c
huecc -E -dD main.c -o main.i
huecc --run main.i
