# Other spellings that gcc takes, and flags that ask for nothing that huecc does not do.
echo '#define STATUS 0' > status.h
echo 'void exported(void) {} int main(void) { return STATUS; }' > main.c
huecc --include=status.h --ansi --pedantic-errors -export-dynamic -no-canonical-prefixes \
  -fno-sanitize=address -fno-tree-reassoc -Wl,-z,pack-relative-relocs,--hash-size=31 main.c
./a.out
shows ' exported$' nm -D a.out
for flag in -fsignaling-nans -fshort-wchar -fms-extensions -Wa,-mbig-obj; do
  refuses unsupported huecc -c main.c $flag
done
