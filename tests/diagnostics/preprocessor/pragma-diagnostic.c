#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmultichar"
int quiet = 'ab';
#pragma GCC diagnostic error "-Wmultichar"
int fatal = 'ab';  // error: multi-character
#pragma GCC diagnostic pop
int usual = 'ab';  // warning: multi-character
#define QUIETLY(x) \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wmultichar\"") x _Pragma("GCC diagnostic pop")
QUIETLY(int wrapped = 'ab';)
# 12 "pragma-diagnostic.c" 3
int in_system_header = 'ab';
