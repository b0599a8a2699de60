// A statement expression keeps its value past stray semicolons, and a bit-field's width.
int printf(const char *, ...);

struct { unsigned few : 3; } fields;

int main(void) { printf("%d %d\n", ({ int seven = 7; seven;; }), ({ fields.few; }) - 1 < 0); }
