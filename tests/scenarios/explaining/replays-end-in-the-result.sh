for source in "$HERE/_shapes.c" "$HERE/../measuring/_control.c"; do
  for placement in minimal semi-pruned pruned; do
    huecc --explore=recording.json --ssa=$placement "$source"
    prints 'dominators frontiers phis rename sccp' python3 "$HERE/_replay.py" recording.json
  done
done
huecc --explore=recording.json "$HERE/_shapes.c"
for kind in dom.explicit phi.pruned rename.pop; do grep -qF "\"$kind\"" recording.json; done
