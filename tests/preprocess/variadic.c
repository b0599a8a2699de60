// flags: -std=gnu2x
#define gnu(format, ...) f(format, ## __VA_ARGS__)
#define named(format, rest...) f(format, ##rest)
#define only(...) f(0, ## __VA_ARGS__)
#define EMPTY
gnu(a) gnu(a,) gnu(a, b, c) gnu(a, gnu(b, c)) named(a) named(a, 1) only() only(1) gnu(a, EMPTY)
#define optional(a, ...) f(a __VA_OPT__(,) __VA_ARGS__)
optional(1) optional(1,) optional(1, 2) optional(1, EMPTY)
#define pasted(a, ...) a ## __VA_OPT__(b c) ## d
pasted(x) pasted(x, 1) pasted(, 1)
#define inner(a, ...) __VA_OPT__(a ## a) ## z __VA_OPT__((nested (parentheses)))
inner(, 1) inner(y, 1) inner(y)
#define quoted(a, ...) #__VA_OPT__(a  __VA_ARGS__)
quoted(1) quoted(1, 2, 3)
