# Where the system refuses a thread, the work is done without it.
for n in $(seq 10); do echo "int v$n;" > "file$n.c"; done
limit=100000  # KiB: less than one thread's stack
(ulimit -v $limit; huecc --version) &> /dev/null || exit 0  # a sanitizer needs far more
(ulimit -v $limit; huecc --threads=4 -c file*.c)
shows ' v10$' nm file10.o
