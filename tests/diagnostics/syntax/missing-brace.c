// The function after one that lacks a closing brace is still checked.
int first(int x) {
  if (x) {
    x++;
  return x;
}
int second(int y) {  // error: expected '}' to end 'first'
  return y + first(y);
}
int third(void) {
  // note@+1: did you mean 'return'?
  retrun 0;  // error: undeclared
}
