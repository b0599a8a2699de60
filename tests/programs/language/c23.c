// flags: -std=c23
#include <stdarg.h>

constexpr int kSize = 3;
constexpr struct { int rows; double scale; } kShape = {kSize + 1, 0.5};
static int grid[kShape.rows][kSize];
enum small : unsigned char { LOW, HIGH = 255 };
enum later : short;
enum { WIDE = 0x100000000, NARROW = 1 };
static_assert(sizeof grid == 48 && sizeof HIGH == 1 && sizeof(enum later) == 2 && sizeof NARROW == 8);
static_assert(_Generic(1wb + 1uwb, _BitInt(2): true, default: false));
static_assert(sizeof(_BitInt(65)) == 16 && alignof(_BitInt(65)) == 8);

static int first(...) {
  va_list list;
  va_start(list);
  auto value = va_arg(list, int);
  va_end(list);
  return value;
}
static int ignores(int, [[maybe_unused]] int second) { return 1; }
static int *counter(void) { return &(static int){0}; }

int main() {
  const auto half = kShape.scale;
  typeof_unqual(half) sum = half;
  sum += 1;
  int *none = nullptr, zeros[first(2)] = {};
  unsigned _BitInt(3) wraps = 7;
  ++*counter();
  switch (first(3)) {
    case kSize:
      bool wrapped = ++wraps == 0;
      if (!wrapped) return 1;
      [[fallthrough]];
    default:
  }
  return sum != 1.5 || none != nullptr || zeros[1] || !ignores(0, 0) || *counter() != 1;
}
