source "$HERE/_gdb.sh"
code_of() { objdump -dr "$1" | tail -n +4; }
for name in variables optimized; do
  cp "$HERE/_$name.c" source.c
  for level in -O0 -O2; do
    huecc -w $level -c source.c -o plain.o
    huecc -w $level -g -c source.c -o debug.o
    diff <(code_of plain.o) <(code_of debug.o)
    verify_dwarf debug.o

    # -S says the same, to either assembler.
    huecc -w $level -g -S source.c
    as source.s -o gnu.o
    huecc -c source.s -o ours.o
    for object in gnu.o ours.o; do
      verify_dwarf $object
      diff <(readelf -wi debug.o | grep -c DW_TAG) <(readelf -wi $object | grep -c DW_TAG)
    done
  done
done

huecc -w -g -ffile-prefix-map="$PWD"=/elsewhere -c "$PWD/source.c"
shows '/elsewhere/source.c' strings source.o
lacks "$PWD" strings source.o
