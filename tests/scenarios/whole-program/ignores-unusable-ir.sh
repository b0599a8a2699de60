# IR that is damaged, from another build, or no longer true of its object gives way to machine code.
echo 'int answer(void); int main(void) { return answer() != 42; }' > main.c
echo 'int answer(void) { return 42; } int spare(void) { return 0; }' > answer.c
echo 'int extra(void) { return 0; }' > extra.c
huecc -O2 -flto -c main.c answer.c
huecc -O2 -c extra.c
links_by() {
  huecc main.o "$2" -o program
  ./program
  if [ "$1" = ir ]; then lacks ' spare$' nm program; else shows ' spare$' nm program; fi
}
links_by ir answer.o

strip --strip-debug answer.o -o stripped.o
links_by ir stripped.o

offset=$((0x$(objdump -h answer.o | awk '$2 == ".huecc.ir" { print $6 }')))
cp answer.o damaged.o
printf 'damage' | dd of=damaged.o bs=1 seek=$((offset + 100)) conv=notrunc status=none
links_by code damaged.o

ld -r answer.o extra.o -o combined.o
links_by code combined.o
shows ' extra$' nm program

objcopy --redefine-sym spare=renamed answer.o renamed.o
huecc main.o renamed.o -o program
shows ' renamed$' nm program

# The same compiler under another build ID.
cp "$HUECC" other-huecc
offset=$((0x$(objdump -h other-huecc | awk '$2 == ".note.gnu.build-id" { print $6 }')))
printf 'other' | dd of=other-huecc bs=1 seek=$((offset + 16)) conv=notrunc status=none
./other-huecc -O2 -flto -c answer.c -o foreign.o
links_by code foreign.o

# Files that are sound apart may clash in one.
echo 'int answer(void) { asm volatile("mine: nop"); return 42; }' > answer.c
echo 'int answer(void); int main(void) { asm volatile("mine: nop"); return answer() != 42; }' > main.c
huecc -O2 -g -flto main.c answer.c -o program 2> messages
shows "^huecc: warning: -flto is not applied: symbol 'mine' is already defined" cat messages
./program
