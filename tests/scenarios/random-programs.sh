# A few seeds of the random campaign, which docs/testing.md describes.
campaign() { "$HERE/../campaign/run.py" --huecc "$HUECC" --no-reduce --failures . -j1 "$@"; }
shows ': 12 agreed' campaign --source own --count 12
shows ' 0 failed' campaign --source csmith --count 6
