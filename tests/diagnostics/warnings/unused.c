// flags: -Wall -Wextra
static int forgotten;               // warning: unused variable 'forgotten'
static void idle(void) {}           // warning: unused function 'idle'
static inline void in_a_header(void) {}
static const char version[] = "1";
__attribute__((used)) static int kept;
int f(int used, int spare, int marked __attribute__((unused))) {  // warning: unused parameter 'spare'
  int nothing;         // warning: unused variable 'nothing'
  int written;         // warning: set but not used
  typedef int local;   // warning: unused typedef
  int measured, silenced;
  (void)silenced;
  written = 1;
  used == 2;  // warning: no effect
nowhere:      // warning: label 'nowhere'
  return sizeof measured;
}
