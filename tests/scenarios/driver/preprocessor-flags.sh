mkdir sub
printf '#pragma once\n#include "sub/inner.h"\nint outer;\n' > outer.h
printf 'int inner;\n' > sub/inner.h
printf '#include "outer.h"\n#include "outer.h"\n#include "sub/inner.h"\n' > nested.c
printf '// dropped\nnot C at all; ;\n#define ANSWER (BASE + 2)\n#define CALL(x) x\nCALL' > macros.h
printf 'int forced = ANSWER;\n' > forced.h
echo 'int main(void) { return CALL(forced) != 42; }' > main.c

# -imacros comes after -D and before -include, wherever it stands.
huecc -include forced.h -imacros macros.h -DBASE=40 --run main.c
lacks 'not C|dropped' huecc -E -C -imacros macros.h main.c
shows 'main.o: main.c macros.h' huecc -MM -imacros macros.h main.c
refuses "cannot find the header 'missing.h'" huecc -imacros missing.h -c main.c

huecc -H -include sub/inner.h -c nested.c 2> headers
prints $'. outer.h\n.. sub/inner.h\n. sub/inner.h' cat headers

cat > comments.c <<'END'
/* first
   of two */ int a; // to the end
#define TWICE(x) x + x /* in a directive */
#if 0
/* skipped */
#endif
  /* alone */
int b = /* inside */ TWICE(1 // in an argument
  ) - 3;
#include "outer.h"
int c = 4 / /* no line comment */ 2, line = __LINE__, error = unknown;
/* last */
END
huecc -E -C -P comments.c > kept
prints '/* first
   of two */ int a; // to the end
  /* alone */
int b = /* inside */ 1 + 1 // in an argument
 - 3;
int inner;
int outer;
int c = 4 / /* no line comment */ 2, line = 11, error = unknown;
/* last */' cat kept
huecc -E -C comments.c -o comments.i
refuses "^comments.c:11:.*unknown" huecc -c comments.i
