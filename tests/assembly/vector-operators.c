// Operators on 16-byte vectors are SSE2 instructions, and nothing goes through memory.
typedef short shorts __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));

// check-not: %rsp
// check: pmullw
// check: psraw \$3
// check: pcmpgtw
shorts integers(shorts a, shorts b) { return (a * b >> 3) > b; }

// check-not: %rsp
// check: unpcklps
// check: mulps
// check-not: %rsp
float reals(floats a, float scale) { return (a * scale)[2]; }
