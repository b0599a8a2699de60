# holds FILE EXPRESSION: the Python expression is true, where `it` is the JSON in the file, and
# named(list, name) is the entry of that name.
holds() {
  python3 -c 'import json, sys
it = json.load(open(sys.argv[1]))
named = lambda entries, name: next(entry for entry in entries if entry["name"] == name)
sys.exit(not eval(sys.argv[2]))' "$1" "($2)" || fail "$1 does not have $2: $(head -c 3000 "$1")"
}
