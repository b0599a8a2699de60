// flags: -Wall
#include <inttypes.h>
#include <stdio.h>
__attribute__((format(printf, 2, 3))) void say(int level, const char *format, ...);
void f(int i, long l, size_t z, double d, char *s, float x, short h, int64_t wide) {
  printf("%d %5ld %zu %-8.3f %s %c %p %% %hd %g %*.*s\n", i, l, z, d, s, *s, s, h, x, i, i, s);
  printf("%" PRId64 " %x %m %2$d\n", wide, i);
  scanf("%d %lf %f %hd %9s %*d %[^]\n] %zu", &i, &d, &x, &h, s, s, &z);
  printf("%d", l);      // warning: '%d' expects an argument of type 'int', but argument 2 has type 'long'
  printf("%lld", l);    // warning: 'long long'
  printf("%s", i);      // warning: 'char *'
  printf("%f", i);      // warning: 'double'
  printf("%*d", z, i);  // warning: 'size_t' (aka 'unsigned long')
  printf("%d %d", i);   // warning: there is none
  printf("%d", i, i);   // warning: too many arguments
  printf("%y", i);      // warning: unknown conversion
  scanf("%d", i);       // warning: 'int *'
  scanf("%f", &d);      // warning: 'float *'
  say(1, "%s", &i);     // warning: 'char *'
}
