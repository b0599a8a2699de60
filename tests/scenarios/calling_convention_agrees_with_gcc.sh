python3 "$HERE/../abi/compare.py" --huecc "$HUECC" --count 150
