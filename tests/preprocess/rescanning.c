// A name that is met inside its own replacement is never replaced, however it is passed on.
#define self self + 1
#define ping pong
#define pong ping
#define id(x) x
self ping pong id(self) id(id(ping))
#define twice(f, x) f(f(x))
#define wrap(x) [x]
twice(wrap, 1) twice(id, wrap)(2)
// The parenthesis may come from after the replacement, but not from a macro.
#define alias wrap
#define OPEN (
alias(3) alias
(4) wrap OPEN 5) id(wrap OPEN 6))
#define left(a) a * right
#define right(a) left(a)
left(2)(9)
#define unbalanced id(unbalanced
unbalanced)
#define EMPTY
#define DEFER(m) m EMPTY
#define again() again_
#define step() step DEFER(indirect)()()
#define indirect() step
step() id(step()) id(id(step()))
wrap
#define late 7
(late)
wrap(a
#ifdef late
b
#else
c
#endif
)
#define nothing()
nothing() nothing( ) id() id((,))
