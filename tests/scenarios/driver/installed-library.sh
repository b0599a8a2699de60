# The example of docs/library.md builds against an installation, and what it compiles runs.
build=$(dirname "$HUECC")
cmake --install "$build" --prefix "$PWD/prefix"
# Libraries that were built with a sanitizer need its runtime.
LDFLAGS=$(grep -o -m1 -- '-fsanitize=[a-z,]*' "$build/compile_commands.json" || true) \
  cmake -S "$HERE/../../../examples/calculator" -B calculator -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix"
cmake --build calculator
calculator/calculator 'x x * 1 + 3 /' formula
prints 16 ./formula 7
refuses "needs two operands" calculator/calculator 'x +' formula
