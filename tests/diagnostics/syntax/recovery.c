// One mistake gives one error, and later mistakes are still found.
int missing_semicolon(void) {
  int a = 1  // error: expected ';'
  int b = 2;
  return a + b;
}
int missing_operand(int x) {
  int y = x + ;  // error: expected an expression
  x = (y * 2;    // error: expected ')'
  if (x > ) {    // error: expected an expression
    y++;
  } else {
    y--;
  }
  while (x < 3 {  // error: expected ')'
    x++;
  }
  for (x = 0; x < ; x++) y++;  // error: expected an expression
  return y + undeclared;       // error: undeclared
}
struct point {
  int x
  // error@-1: expected ';'
  int y;
  int + z;  // error: expected an identifier
};
int uses_point(struct point p) { return p.x + p.y + p.z; }
struct without_semicolon { int a; }  // error: expected ';'
int after_struct;
enum colour { RED, GREEN BLUE };  // error: expected ','
int table[] = {1, 2, 3;           // error: expected '}'
int uses_table(void) { return table[BLUE]; }
void stray_else(void) {
  else after_struct++;  // error: 'else' without
}
int 5;  // error: expected an identifier
int last = "a" * 2;  // error: invalid operands
