// What was declared earlier neither lowers an alignment nor raises it.
int printf(const char *, ...);

extern struct later early __attribute__((aligned(2)));
struct later { long double value; };
struct later early = {1};

struct bytes { char each[8]; };
_Atomic struct bytes shared[2];
struct plain { char tag; struct bytes pair[2]; };

int main(void) { printf("%zu %zu\n", __alignof__(early), sizeof(struct plain)); }
