# The same source gives the same bytes: anywhere, with any threads, and beside other files.
mkdir one two
for name in first second; do
  for index in $(seq 300); do
    echo "int ${name}_$index(int n) { int s = 0; while (n--) s += n * $index; return s; }"
  done > one/$name.c
done
cp one/*.c two/
(cd one && huecc -O2 -c --threads=1 first.c && huecc -O2 -c --threads=4 second.c)
(cd two && huecc -O2 -c --threads=2 second.c first.c)
cmp one/first.o two/first.o
cmp one/second.o two/second.o

prints '"Jan  2 1970" "00:00:01"' env SOURCE_DATE_EPOCH=86401 "$HUECC" -E -P - <<< '__DATE__ __TIME__'
refuses 'SOURCE_DATE_EPOCH is not' env SOURCE_DATE_EPOCH=today "$HUECC" -E - <<< __DATE__
echo __FILE__ > one/name.c
prints '"./name.c"' huecc -E -P -ffile-prefix-map="$PWD/one=." "$PWD/one/name.c"
