#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
// flags: -std=gnu89 -pedantic-errors
#pragma GCC diagnostic pop
long long a;                 /* error: 'long long' before C99 */
_Bool b;                     /* error: '_Bool' before C99 */
enum { LAST, };              /* error: comma after the last enumerator */
int c[2] = {[1] = 1};        /* error: designated initializers */
struct s { int n, m[]; };    /* error: flexible array members */
__extension__ long long quiet;
int restrict;
implicit(void) { return undeclared(); }
void f(int n) {
  int variable[n];  /* error: variable length arrays */
  n++;
  int late;         /* error: declarations after statements */
  (int){1};         /* error: compound literals */
  for (int i;;) {}  /* error: needs C99 */
}
