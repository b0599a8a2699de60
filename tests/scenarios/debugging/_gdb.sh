# line_of MARK FILE: the number of the line that ends in the comment MARK.
line_of() { grep -n "// $1\$" "$2" | cut -d: -f1; }

# debug PROGRAM COMMAND...: runs gdb, and leaves what it says in the file "session".
debug() {
  local commands=()
  for command in "${@:2}"; do commands+=(-ex "$command"); done
  gdb -nx -batch -iex 'set debuginfod enabled off' "${commands[@]}" "$1" >session 2>&1 || true
}

said() { grep -qF -- "$1" session || fail "gdb did not say '$1': $(<session)"; }

verify_dwarf() { shows 'No errors' llvm-dwarfdump-22 --verify "$1"; }
