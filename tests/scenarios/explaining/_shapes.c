// Graphs and variables that take each algorithm through all of its cases.
#define STEP(x) ((x) = (x) * 3 + 1)
int opaque(int);

// Block `c` has the entry as its dominator, but not as its semidominator.
int irreducible(int n) {
  if (opaque(0)) goto a;
  goto b;
a:
  STEP(n);
  if (opaque(1)) goto b;
  goto c;
b:
  n += opaque(2);
c:
  if (opaque(n)) goto a;
  return n;
}

// `local` needs a phi only in minimal SSA, and `shared` only unless that is pruned.
int nested(int n) {
  int sum = 0, one = 1;
  for (int i = 0; i < n; i++) {
    int local = opaque(i), shared = local;
    for (int j = 0; j < i; j++) {
      switch (opaque(shared)) {
        case 1: continue;
        case 2: sum += j;
        case 3: if (one != 1) one = 2;
      }
      sum += one;
    }
  }
  return sum;
}

static int once(int n) {
  while (opaque(n)) n += opaque(1) * opaque(2) * opaque(3) * opaque(4) * opaque(5) * opaque(6) * opaque(7) * opaque(8);
  return n;
}
static int twice(int n) { return n * 2; }
int caller(int n) { return twice(once(n)); }
