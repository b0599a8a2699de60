// Sizes, alignments and offsets, as gcc has them.
#include <stddef.h>
#define LAYOUT(type, size, alignment) \
  _Static_assert(sizeof(type) == size && _Alignof(type) == alignment, #type)

struct straddles { char a; int b : 30; short c : 9; };
struct unnamed { char a; int : 3; };
struct zero_width { char a; long : 0; char b; };
struct __attribute__((packed)) packed { char a; int b : 31; long c; };
struct member_packed { char a; int b __attribute__((packed)); short c; };
struct over { char a; _Alignas(32) char b; };
struct aligned_field { char a; int b : 1 __attribute__((aligned(8))); };
union bits { char a; long b : 9; };
#pragma pack(push, 2)
struct capped { char a; long b; int c : 20, d : 20; };
#pragma pack(pop)
typedef int loose __attribute__((aligned(1)));
struct with_loose { char a; loose b; };
typedef struct late early;
struct late { long a[3]; };
struct anonymous { char a; struct { int b; union { char c; long d; }; }; };
struct atomic { char a; _Atomic struct { char b[8]; } c; };
enum __attribute__((packed)) tiny { TINY = 200 };
enum big { BIG = 1L << 40 };

LAYOUT(struct straddles, 12, 4);
LAYOUT(struct unnamed, 2, 1);
LAYOUT(struct zero_width, 9, 1);
LAYOUT(struct packed, 13, 1);
LAYOUT(struct member_packed, 8, 2);
LAYOUT(struct over, 64, 32);
LAYOUT(struct aligned_field, 16, 8);
LAYOUT(union bits, 8, 8);
LAYOUT(struct capped, 16, 2);
LAYOUT(struct with_loose, 5, 1);
LAYOUT(early, 24, 8);
LAYOUT(struct atomic, 16, 8);
LAYOUT(enum tiny, 1, 1);
LAYOUT(enum big, 8, 8);
LAYOUT(long double _Complex, 32, 16);
_Static_assert(offsetof(struct anonymous, d) == 16, "through anonymous members");

int main(void) { return 0; }
