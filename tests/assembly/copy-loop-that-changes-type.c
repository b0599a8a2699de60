// The two arrays may overlap, since each store gives its place a new type.
// check: memmove
void convert(void** to, const long* from, int count) {
  for (int i = 0; i < count; i++) to[i] = (void*)from[i];
}
