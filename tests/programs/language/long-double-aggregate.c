// skip: interpret
/* A struct holding only a long double is returned in st(0); one with another member is returned in memory. */
#include <stdio.h>
struct boxed { struct { long double amount; } inner; };
struct tagged { long double amount; char unit; };
struct boxed boxed_one(void);
__asm__(".pushsection .text\n.globl boxed_one\nboxed_one:\n\tfld1\n\tret\n.popsection\n");
static struct boxed scale(int by, struct boxed b) { b.inner.amount *= by; return b; }
static struct tagged label(struct boxed b, char unit) { return (struct tagged){b.inner.amount + .25L, unit}; }
int main(void) {
    struct boxed (*volatile f)(int, struct boxed) = scale;
    struct tagged (*volatile g)(struct boxed, char) = label;
    for (int k = 0; k < 12; k++) f(k, boxed_one());
    struct tagged t = g(f(-3, f(14, boxed_one())), 'g');
    printf("%Lg %c\n", t.amount, t.unit);
    return 0;
}
