# The example of docs/library.md builds against an installation, and what it compiles runs.
cmake --install "$(dirname "$HUECC")" --prefix "$PWD/prefix"
cmake -S "$HERE/../../../examples/calculator" -B calculator -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix"
cmake --build calculator
calculator/calculator 'x x * 1 + 3 /' formula
prints 16 ./formula 7
refuses "needs two operands" calculator/calculator 'x +' formula
