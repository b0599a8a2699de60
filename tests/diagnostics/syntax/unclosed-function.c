int first(void) {  // note: to match this
  if (1) {
    return 0;
}  // error: expected '}'
