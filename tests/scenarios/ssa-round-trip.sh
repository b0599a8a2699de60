# The IR of real programs parses back to the same text, and that text is the same program.
for source in "$HERE"/../programs/lowering/*.c; do
  for level in -O0 -O2; do
    huecc -std=gnu23 -w $level --emit=ssa "$source" -o first.ssa
    huecc --passes=, --emit=ssa first.ssa -o second.ssa
    diff first.ssa second.ssa
  done
  huecc second.ssa -lm
  ./a.out >output
  [[ ! -s output && ! -e ${source%.c}.expected ]] || diff output "${source%.c}.expected"
done
