#define X 1
#pragma push_macro("X")
#undef X
#define X 2
X
#pragma pop_macro("X")
X
#pragma kept X   as written
#define PRAGMA(x) _Pragma(#x)
#define swap(a, b) b a
before PRAGMA(pack(push, 1)) after swap(PRAGMA(second "quoted"), first)
