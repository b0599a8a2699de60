source "$HERE/../measuring/_json.sh"
cp "$HERE/_shapes.c" shapes.c

# It optimizes unless told otherwise, and writes nothing else unless asked to.
huecc --explore=all.json shapes.c
prints 'all.json shapes.c' echo *
holds all.json 'it["level"] == "-O2" and it["unrecorded"] == []'
holds all.json '[f["name"] for f in it["functions"]] == "irreducible nested once twice caller".split()'
holds all.json 'named(it["functions"], "twice")["assembly"] is None'
holds all.json 'any(i.get("call") and i["position"][1] < i["call"][1]
                    for i in named(it["functions"], "caller")["instructions"])'
huecc --explore=again.json shapes.c --threads=4
cmp all.json again.json
huecc -O0 --explore=one.json --functions=nested shapes.c
holds one.json 'it["level"] == "-O0" and len(it["functions"]) == 1 and len(it["unrecorded"]) == 4'

# The bytes are those of the object.
huecc --explore=one.json --functions=nested -ffunction-sections -c shapes.c
objcopy -O binary --only-section=.text.nested shapes.o code
holds one.json 'open("code", "rb").read() ==
                bytes.fromhex("".join(line["bytes"] for line in it["functions"][0]["assembly"]))'

# Positions are in the text that is shown, whatever #line says. Other encodings do no harm.
printf '#line 70 "other.y"\n/* \xff */ int f(void) { return 1; }\n' > moved.c
huecc --explore=moved.json moved.c
holds moved.json 'it["functions"][0]["first"] == [0, 2, 9] and "\ufffd" in it["files"][0]["text"]'

huecc --emit=ssa shapes.c > shapes.ssa
huecc --explore=ir.json shapes.ssa
holds ir.json 'named(it["functions"], "nested")["replays"][0]["algorithm"] == "dominators"'

# A large file fills the page, and says how to see the rest.
for n in 1 2 3; do
  echo "void g(void); void f$n(void) { $(printf 'g();%.0s' {1..10000}) }"
done > large.c
shows 'leaves out 1 of 3 functions; choose with --functions' huecc -O0 --explore=large.json large.c

echo 'int n;' > empty.c
refuses 'no function to explore' huecc --explore=none.json empty.c
refuses "names 'absent'" huecc --explore=none.json --functions=absent shapes.c
refuses "names 'absent'" huecc --remarks=hoist --functions=twice,absent -c shapes.c
refuses 'takes one C or .ssa file' huecc --explore=none.json shapes.c empty.c
refuses 'makes machine code' huecc --explore=none.json -S shapes.c
refuses 'name the same file' huecc --explore=none.json -c -o none.json shapes.c
refuses 'is for --explore' huecc --functions=nested -c shapes.c
echo 'int f(void) { return }' > wrong.c
refuses 'expected' huecc --explore=none.json wrong.c
test ! -e none.json
