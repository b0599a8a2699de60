// flags: -Wvla
// With nothing pushed, the command line's settings come back.
#pragma GCC diagnostic ignored "-Wvla"
void quiet(int n) { int array[n]; }
#pragma GCC diagnostic pop
void loud(int n) { int array[n]; }  // warning:
