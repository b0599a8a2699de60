// The chain of includes, the caret under a tab, and the macros that were expanded.
#include "_macros.h"
#include <missing.h>
