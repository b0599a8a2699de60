# Code that was inlined from another file, in another folder, is still found in its own source.
mkdir library
cat > library/store.c <<'END'
static int calls;
volatile int cell;
void store(int value) {
  cell = value + calls++;
}
END
cat > main.c <<'END'
void store(int);
static volatile int calls;
int main(int argc, char** argv) {
  store(argc);
  return calls;
}
END
(cd library && huecc -O2 -g -flto -c store.c)
huecc -O2 -g -flto main.c library/store.o -o program
./program
address=$(objdump -d program | awk '/<cell>/ { sub(":", "", $1); print $1 }')
prints "store
$PWD/library/store.c:4
main
$PWD/main.c:4" addr2line -f -i -e program "$address"
shows 'DW_AT_name.* cell$' readelf --debug-dump=info program
lacks 'DW_AT_name.* calls$' readelf --debug-dump=info program

# With -g in only some files, and the same code as without.
(cd library && huecc -O2 -flto -c store.c)
huecc -O2 -g -flto main.c library/store.o -o partly
huecc -O2 -flto main.c library/store.o -o without
for name in program partly without; do objcopy -O binary -j .text $name $name.text; done
cmp program.text without.text
cmp partly.text without.text
