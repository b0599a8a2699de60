for source in "$HERE/_shapes.c" "$HERE/../measuring/_control.c"; do
  for flags in -O0 '-O2 -g' '-O2 -fPIC --registers=6' '-O2 --ssa=semi-pruned'; do
    huecc $flags -c "$source" -o plain.o
    huecc $flags -c "$source" -o explored.o --explore=recording.json
    huecc $flags -c "$source" -o remarked.o --remarks 2> /dev/null
    cmp plain.o explored.o
    cmp plain.o remarked.o
  done
done
