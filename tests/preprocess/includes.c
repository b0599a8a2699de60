// flags: -I_include/first -I_include/second -I.
#include "_include/_guarded.h"
#include "_include/_guarded.h"
#undef G
#include "_include/_guarded.h"
#include "_include/_half_guarded.h"
#include "_include/_half_guarded.h"
#include "_include/_once.h"
#include "_include/first/../_once.h"
#define NAME(stem) <stem.h>
#include NAME(_layer)
#if __has_include(<_layer.h>) && !__has_include("missing.h") && defined __has_include
found
#endif
