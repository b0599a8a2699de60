# Debug sections that zlib has compressed are expanded, and relocated as any others.
cat >main.c <<'END'
struct point { int x, y; } origin;
int main(void) { return origin.x; }
END
huecc -g -c main.c
huecc main.o -o plain
objcopy --compress-debug-sections=zlib main.o
shows ZLIB readelf -t main.o
huecc main.o -o expanded
shows 'main.c:2' addr2line -e expanded "$(nm expanded | awk '$3 == "main" { print $1 }')"
diff <(readelf -wil plain) <(readelf -wil expanded)

objcopy --compress-debug-sections=zstd main.o
huecc main.o -o without 2>warning
shows 'not compressed by zlib' cat warning
./without
