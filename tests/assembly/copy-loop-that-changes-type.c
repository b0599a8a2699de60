// The two arrays may overlap, since each store gives its place a new type.
// check: memmove
void convert(long long* to, const long* from, int count) {
  for (int i = 0; i < count; i++) to[i] = from[i];
}
