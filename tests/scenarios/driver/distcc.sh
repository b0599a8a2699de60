# A daemon on the loopback address compiles what -E printed, pragmas included.
cat > main.c <<'END'
#include <stdio.h>
#pragma pack(1)
struct tight { char c; int i; };
int main(void) { printf("%zu\n", sizeof(struct tight)); }
END
# The daemon drops root's rights, so it needs a copy of the compiler that anyone can reach.
shared=$(mktemp -d)
trap 'kill $daemon; rm -rf "$shared"' EXIT
chmod 755 "$shared"
cp "$HUECC" "$shared/huecc"
echo "$shared/huecc" > "$shared/allowed"
port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
DISTCC_CMDLIST=$shared/allowed distccd --daemon --no-detach --listen 127.0.0.1 --allow 127.0.0.1 \
  --port "$port" --jobs 1 --log-stderr --log-level info 2> log &
daemon=$!
for _ in $(seq 100); do grep -q 'listening on' log && break || sleep 0.1; done

DISTCC_DIR=$PWD DISTCC_FALLBACK=0 DISTCC_HOSTS=127.0.0.1:$port distcc "$shared/huecc" -O2 -c main.c -o main.o
huecc main.o
prints 5 ./a.out
