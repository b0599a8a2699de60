# The interpreter passes on arguments and the exit status, and names what it cannot run.
run() { echo "$1" >program.c && huecc --interpret program.c "${@:2}"; }
status() { "$@" || echo $?; }

prints "two" run 'int puts(const char *); int main(int n, char **a) { puts(a[n - 1]); }' -- one two
prints "7" status run 'int main(void) { return 7; }'
prints "136" status run 'int main(int n, char **a) { return 1 / (n - 1); }'

refuses "cannot run inline assembly, in 'main'" run 'int main(void) { asm("nop"); }'
refuses "'absent' is defined neither" run 'void absent(void); int main(void) { absent(); }'
refuses "promised to be unreachable" run 'int main(void) { __builtin_unreachable(); }'
refuses "has no 'main'" run 'int other;'
