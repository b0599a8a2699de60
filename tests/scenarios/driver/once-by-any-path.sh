# `#pragma once` holds for a path that was looked up before the pragma was read.
printf '#pragma once\nint once;\n' > once.h
printf '#if __has_include("./once.h")\n#include "once.h"\n#include "./once.h"\n#endif\n' > main.c
prints 'int once;' huecc -E -P main.c
