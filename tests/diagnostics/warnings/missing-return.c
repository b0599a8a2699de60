// flags: -Wall
#include <assert.h>
#include <stdlib.h>
int one_arm(int x) { if (x) return 1; }                     // warning: control reaches the end
int broken(int x) { for (;;) if (x) break; }                // warning: control reaches the end
int no_default(int x) { switch (x) { case 1: return 1; } }  // warning: control reaches the end
int jumps(int x) { if (x) goto end; return 1; end:; }       // warning: control reaches the end
int both_arms(int x) { if (x) return 1; else return 2; }
int forever(int x) { while (1) if (x) return 1; }
int with_default(int x) { switch (x) { case 1: return 1; default: abort(); } }
int asserts(int x) { if (x) return 1; assert(!"unreachable"); }
int once(void) { do { return 1; } while (0); }
int unreachable(int x) { if (x) return 1; __builtin_unreachable(); }
int main(void) {}
