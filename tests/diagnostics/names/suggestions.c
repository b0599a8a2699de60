struct point { int horizontal, vertical; };
typedef unsigned length_type;
int counter;

int f(struct point p) {
  // note@+1: did you mean 'counter'?
  conuter++;  // error: undeclared identifier 'conuter'
  conuter++;
  // note@+1: did you mean 'length_type'?
  lenght_type n = 0;  // error: unknown type name
  // note@+1: #include <stdint.h>
  uint8_t *byte = 0;  // error: unknown type name 'uint8_t'
  // note@+1: did you mean 'struct point'?
  point q;  // error: unknown type name 'point'
  // note@+1: #include <stdio.h>
  puts("x");  // warning: implicit declaration of function 'puts'
  // note@+1: did you mean 'finish'?
  goto finsh;  // error: undeclared label
finish:
  // note@+1: did you mean 'vertical'?
  return p.vertcal + n + *byte + q.anything;  // error: no member named 'vertcal'
}
