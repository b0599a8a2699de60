// flags: --remarks=phi,rewrite,inline,hoist,color
int opaque(int);
#define EIGHT(x) x x x x x x x x

static int tiny(int n) { return n + 1; }
static int medium(int n) { EIGHT(n += opaque(n);) return n; }
static int large(int n) { EIGHT(EIGHT(n += opaque(n);)) return n; }
static int only_once(int n) { EIGHT(EIGHT(n -= opaque(n);)) return n; }
__attribute__((noinline)) static int apart(int n) { return n; }
__attribute__((weak)) int replaceable(int n) { return n; }

int calls(int n, int (*pointer)(int)) {
  n += tiny(n); // remark: 'tiny' is inlined: its body is no larger than the call
  n += medium(n); // remark: the limit outside a hot loop is 20
  n += large(n); // remark: the limit even in a loop is 40
  n += only_once(n); // remark: 'only_once' is inlined after all: this is its only call
  n += apart(n); // remark: it is marked noinline
  n += replaceable(n); // remark: may choose another definition
  n += pointer(n); // remark: this call is not inlined
  n += opaque(n); // remark: its body is not in this file
  n += calls(n, 0); // remark: it is calling itself
  while (n < 1000) // remark: 'n' gets a phi: the value assigned on line 23
    n += medium(n); // remark: the limit in a loop is 40
  return large(n);
}

void loads(int *out, int n, const int *same, const long *other, volatile long *device) {
  for (int i = 0; i < n; i++) {
    int sum = *same; // remark: stays in its loop: the store on line 35 may change what it reads
    sum += *other; // remark: this load is hoisted
    sum += *device; // remark: it is volatile or atomic
    sum += same[i]; // remark: its address is computed in the loop
    if (sum & 1) sum += other[1]; // remark: the loop might never reach it
    if (__builtin_expect(sum == 7, 0)) sum += other[2]; // remark: it runs too seldom
    out[i] = sum;
  }
}

void rotated(int n) {
  while (n)
    n = opaque(n); // remark: loop.rotate adds a phi for 'n': the loop's test was copied
}

long swap(long a, long b, long n) {
  do {
    long t = a; // remark: are not merged: they are live at the same time
    a = b;
    b = t;
  } while (--n);
  return a - b;
}
