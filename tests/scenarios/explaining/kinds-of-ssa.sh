cat > phis.c <<'END'
int f(int n) {
  while (n > 0) {
    int local = n / 2, shared = local;
    if (n & 1) n -= shared;
    n--;
  }
  return n;
}
END
phis() { huecc --passes=inline.scalars --ssa="$1" --emit=ssa phis.c | grep -c ' = phi'; }
prints 4 phis minimal
prints 3 phis semi-pruned
prints 2 phis pruned
refuses 'unsupported value' huecc --ssa=maximal -c phis.c

source=$HERE/../measuring/_control.c
expected=$(huecc --run "$source")
for placement in minimal semi-pruned; do
  prints "$expected" huecc --verify --ssa=$placement -O2 --run "$source"
  # With no other step, the phis that nothing reads reach the back end.
  prints "$expected" huecc --verify --ssa=$placement --passes=inline.scalars --run "$source"
done
