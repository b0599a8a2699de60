int slow(int);
int lookup(int *cache, int key) {
  if (cache[key]) return cache[key];
  return cache[key] = slow(key);
}
// check: lookup:
// check-not: push
// check: j(e|ne)
// check: push
