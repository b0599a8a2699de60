// flags: -Wall
enum colour { RED, GREEN, BLUE };
int ready(void);
int *f(int a, int b, enum colour c, char *s, int array[4]) {
  if (a = b) a++;  // warning: used as a condition
  if ((a = b)) a++;
  if (a & b == 0) a++;    // warning: '==' is applied before '&'
  if (a || b && c) a++;   // warning: '&&' is applied before '||'
  if (ready) a++;         // warning: always true
  if (s == "text") a++;   // warning: string literal
  int pair[2] = {0}, *end = &pair[2];
  pair[2] = end[-1];      // warning: outside the bounds
  a = sizeof array;       // warning: array parameter
  switch (c) {            // warning: 'BLUE' is not handled
    case RED ... GREEN: break;
  }
  switch (c) { case RED: default: break; }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wparentheses"
  if (a = b) a++;
#pragma GCC diagnostic pop
  return &a;  // warning: address of its local variable
}
