#define INNER(x) x 09
#define OUTER INNER(1 +)
#if	OUTER
#endif
