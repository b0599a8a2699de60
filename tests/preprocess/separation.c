// Tokens that meet through macros must not read back as one.
#define id(x) x
#define EMPTY
#define PLUS +
+PLUS -EMPTY- id(a)id(b) id(1)id(.)2 id(1e)+2 id(/)* id(/)/ id(L)"s" id(<)id(:) id(.).id(.) id(f)(1)
EMPTY # define not_a_directive
