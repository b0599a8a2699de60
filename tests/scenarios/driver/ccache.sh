# ccache finds the headers from the line markers, and knows when one has changed.
export CCACHE_DIR=$PWD/cache CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime
echo '#define ANSWER 1' > answer.h
printf '#include <stdio.h>\n#include "answer.h"\nint main(void) { printf("%%d\\n", ANSWER); }\n' > main.c
build() { ccache "$HUECC" -O2 -MD -c main.c && huecc main.o && ./a.out; }

prints 1 build
prints 1 build
shows '^direct_cache_hit.1$' ccache --print-stats
echo '#define ANSWER 22' > answer.h
prints 22 build
shows '^cache_miss.2$' ccache --print-stats
shows 'answer.h' cat main.d
