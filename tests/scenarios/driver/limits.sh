# Input past a stated limit is refused by name, and long flat input is not.
repeat() { printf "%$1s" '' | sed "s/ /$2/g"; }

echo '#include "loop.c"' > loop.c
refuses 'nested more than 200' huecc -E loop.c

{ echo '#define m0 x x'; for n in $(seq 40); do echo "#define m$n m$((n - 1)) m$((n - 1))"; done; echo m40; } > tokens.c
refuses 'expansion is too large' huecc -M tokens.c

{ echo '#define grow_(x) x##x'; echo '#define grow(x) grow_(x)'; repeat 40 'grow('; echo x; repeat 40 ')'; } > paste.c
refuses 'expansion is too large' huecc -M paste.c

{ echo '#define f(x) x'; repeat 4100 'f('; repeat 4100 ')'; } > arguments.c
refuses 'nested more than 4000' huecc -E arguments.c

{ printf '#if '; repeat 100000 '('; printf '\n#endif\n'; } > condition.c
refuses 'nested more than 2000' huecc -E condition.c

# The limit of nesting does not depend on the stack that the caller allows.
{ printf 'int x = '; repeat 900 '('; printf 1; repeat 900 ')'; echo ';'; } > nested.c
(ulimit -s 256; huecc -c nested.c)

echo '@itself' > itself
refuses 'refers to itself' huecc @itself

{ printf '#if 0'; repeat 200000 '+1'; printf ' == 200000\n'; repeat 50000 '#if 1\n'; echo deep; repeat 50001 '#endif\n'; } > flat.c
prints deep huecc -E -P flat.c
