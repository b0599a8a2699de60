# --count gives, for each function, the instructions that the program without counters runs.
here=$(dirname "$1")
for flags in -O0 -O2 "-O2 --registers=6 -g" "-Os -fprofile-update=atomic" "-O2 -flto"; do
  huecc $flags -no-pie "$here/_control.c" -o plain
  huecc $flags -no-pie --count "$here/_control.c" -o counted
  rm -f huecc.counts
  prints "$(./plain)" ./counted
  huecc --export-counts=huecc.counts > counts.json
  shows 'instructions agree' python3 "$here/_callgrind.py" counts.json ./plain
done
