# What machine code, assembly, a section's bounds, an option or the loader can reach is kept.
cat > parts.c <<'END'
int for_machine_code(void) { return 1; }
int for_assembly = 20;
int for_file_scope(void) { return 300; }
__attribute__((section("entries"))) int entry = 4000;
__attribute__((used)) static const char marker[] = "kept marker";
int wrapped(void) { return 50000; }
END
cat > spare.c <<'END'
int for_plugins(void) { return 6; }
int unwanted(void) { return 7; }
int __real_wrapped(void);
END
echo 'int __real_wrapped(void); int __wrap_wrapped(void) { return __real_wrapped() + 600000; }' > wrapper.c
echo 'int for_machine_code(void); int plain(void) { return for_machine_code(); }' > plain.c
echo 'asm(".globl jumper; jumper: jmp for_file_scope");' > jumper.c
cat > main.c <<'END'
#include <stdio.h>
int plain(void), jumper(void), wrapped(void);
extern int __start_entries[];
int main(void) {
  int loaded;
  asm("movl for_assembly(%%rip), %0" : "=r"(loaded));
  printf("%d\n", plain() + loaded + jumper() + __start_entries[0] + wrapped());
}
END
huecc -O2 -c plain.c
huecc -O2 -flto -c parts.c spare.c wrapper.c jumper.c main.c
objects="main.o parts.o spare.o jumper.o plain.o"

huecc $objects -Wl,--export-dynamic-symbol=for_plugins -o program
prints 54321 ./program
shows 'kept marker' strings program
shows ' T for_plugins$' nm -D program
lacks ' unwanted$' nm program

huecc $objects wrapper.o -Wl,--wrap=wrapped -u unwanted -o program
prints 654321 ./program
shows ' unwanted$' nm program

# In a library, only what is not exported may be inlined or dropped.
echo 'int hook(void) { return 1; } int helper(void) { return 10; }' > hooks.c
echo 'int hook(void), helper(void); int api(void) { return hook() + helper(); }' > api.c
echo '{ global: api; hook; local: *; };' > exports
huecc -O2 -flto -fPIC -shared hooks.c api.c -Wl,--version-script=exports -o libapi.so
lacks ' helper$' nm libapi.so
echo 'int api(void); int hook(void) { return 2; } int main(void) { return api() != 12; }' > user.c
huecc -O2 -flto user.c ./libapi.so -o user
./user
