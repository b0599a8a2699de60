// flags: -std=c17 -pedantic
int zero[0];                    // warning: arrays of size zero
struct empty {};                // warning: without members
;                               // warning: extra ';'
int none[1] = {};               // warning: empty initializers before C23
__int128 wide;                  // warning: '__int128'
enum fixed : char { A };        // warning: fixed type before C23
[[maybe_unused]] int marked;    // warning: attributes before C23
_Static_assert(1);              // warning: without a message
int bool, true, nullptr, constexpr, typeof, asm;
void f(void *p, int n) {
  p++;                          // warning: arithmetic on a pointer
  p = f;                        // warning: function pointer
  n = ({ 1; });                 // warning: statement expressions
  n = __extension__({ p++; 1; });
  n = n ?: 1;                   // warning: middle operand
  switch (n) { case 1 ... 2:; }  // warning: case ranges
}
