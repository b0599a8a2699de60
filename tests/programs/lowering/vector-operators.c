// Every operator on every kind of 16-byte vector agrees with the same operator on its lanes.
#include <stdio.h>

static volatile int numbers[] = {3, -7, 100, 3, -128, 77, 1, 3, 5, -1, 127, 9, 9, 64, -2, 3, 3, 8};
static int checked;

#define EXPECT(vector, lane)                                               \
  {                                                                        \
    __auto_type result = vector;                                           \
    for (int i = 0; i < kCount; i++, checked++) {                          \
      if (result[i] != (__typeof__(result[0]))(lane)) puts(name), puts(#vector); \
    }                                                                      \
  }
#define ARITHMETIC(op) EXPECT(a op b, a[i] op b[i]) EXPECT(a op s, a[i] op s)
#define COMPARISON(op) EXPECT(a op b, -(a[i] op b[i]))
#define COMMON                                                                           \
  ARITHMETIC(+) ARITHMETIC(-) ARITHMETIC(*) ARITHMETIC(/) EXPECT(-a, -a[i])              \
  COMPARISON(==) COMPARISON(!=) COMPARISON(<) COMPARISON(>) COMPARISON(<=) COMPARISON(>=) \
  EXPECT(((Vector){a[1], s}), i == 0 ? a[1] : i == 1 ? s : 0)                            \
  EXPECT((Vector){} + a[kCount - 1], a[kCount - 1])
#define INTEGER                                                                          \
  COMMON ARITHMETIC(&) ARITHMETIC(|) ARITHMETIC(^) ARITHMETIC(%) EXPECT(~a, ~a[i])       \
  EXPECT(a << 2, a[i] * 4) EXPECT(a >> 5, a[i] >> 5) EXPECT(a >> s, a[i] >> s)           \
  EXPECT(a >> (b & 7), a[i] >> (b[i] & 7))
#define TRY(function, Lane, operators)                                                   \
  static void function(void) {                                                           \
    typedef Lane Vector __attribute__((vector_size(16)));                                \
    enum { kCount = 16 / sizeof(Lane) };                                                 \
    const char *name = #Lane;                                                            \
    Vector a, b;                                                                         \
    Lane s = numbers[0];                                                                 \
    for (int i = 0; i < kCount; i++) a[i] = numbers[i], b[i] = numbers[i == 0 ? 3 : i + 1]; \
    operators                                                                            \
  }
#define TYPES(X)                                                                         \
  X(i8, signed char, INTEGER) X(u8, unsigned char, INTEGER) X(i16, short, INTEGER)       \
  X(u16, unsigned short, INTEGER) X(i32, int, INTEGER) X(u32, unsigned, INTEGER)         \
  X(i64, long, INTEGER) X(u64, unsigned long, INTEGER) X(f32, float, COMMON) X(f64, double, COMMON)
TYPES(TRY)

int main(void) {
#define RUN(function, ...) function();
  TYPES(RUN)
  printf("%d lanes checked\n", checked);
}
