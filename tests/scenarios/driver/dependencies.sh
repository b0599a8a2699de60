# The -M family, and the order in which headers are looked for.
mkdir quote user system 'odd dir' out
for folder in quote user system; do echo $folder > $folder/which.h; done
echo '#include <stddef.h>' > 'odd dir/a$b.h'
printf '#include "odd dir/a$b.h"\n#include <errno.h>\nint x;\n' > main.c

prints 'main.o: main.c odd\ dir/a$$b.h' huecc -MM main.c
shows '/usr/include/errno.h' huecc -M main.c
lacks 'stddef' huecc -M main.c
shows '^a \$\$b: main.c' huecc -MM -MT a -MQ '$b' main.c
huecc -c -MMD -MP main.c -o out/main.o
prints 'out/main.o: main.c odd\ dir/a$$b.h
odd\ dir/a$$b.h:' cat out/main.d
huecc -c -Wp,-MMD,named.d main.c
shows '^main.o: main.c' cat named.d
echo '#include "generated.h"' > later.c
prints 'later.o: later.c generated.h' huecc -MM -MG later.c

paths=(-isystem system -Iuser -iquote quote)
prints quote huecc -E -P "${paths[@]}" - <<< '#include "which.h"'
prints user huecc -E -P "${paths[@]}" - <<< '#include <which.h>'
prints system huecc -E -P -idirafter user -isystem system - <<< '#include <which.h>'
refuses 'cannot find the header' huecc -E -nostdinc - <<< '#include <stddef.h>'

# Line markers carry places through -E.
printf '\n\nint x = y;\n' > user/late.h
printf '\n#include "late.h"\n' > outer.c
huecc -E -Iuser outer.c -o outer.i
refuses 'included from outer.c:2' huecc -c outer.i
refuses '^user/late.h:3:9: error' huecc -c outer.i
