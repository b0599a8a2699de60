# A script under --sysroot, as libc.so is, names the files there and not the host's.
mkdir -p root/usr/lib
echo 'int answer(void) { return 42; }' > answer.c
echo 'int answer(void); int user(void) { return answer(); }' > user.c
huecc -c -fPIC answer.c -o root/usr/lib/answer-in-root.o
echo 'GROUP ( /usr/lib/answer-in-root.o )' | tee libscript.so > root/usr/lib/libscript.so
link=(huecc -shared -fPIC -nostdlib --sysroot=root user.c -lscript)
"${link[@]}"
shows 'T answer' nm a.out
refuses "cannot read '/usr/lib/answer-in-root.o'" "${link[@]}" -L.
