# same_objects A B: the code, data, symbols and unwind rules agree. The order of sections may not,
# nor whether a relocation names a local symbol or its section, so the two are linked first.
describe_object() {
  ld -o linked --unresolved-symbols=ignore-all -e 0 "$1"
  objdump -d --no-show-raw-insn linked | tail -n +4
  objdump -s -j .data -j .rodata -j .tdata linked | tail -n +4
  nm -S "$1" | grep -v ' \.L\|_GLOBAL_OFFSET_TABLE_'
  readelf -wF "$1" | sed 's/.* \(FDE\|CIE\) \(cie=[0-9a-f]*\)\?//'
}

same_objects() {
  describe_object "$1" >first.txt
  describe_object "$2" >second.txt
  diff first.txt second.txt >&2
}
