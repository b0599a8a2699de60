// flags: -fno-jump-tables
// check-not: jmp \*
void act(int);

void dispatch(int x) {
  switch (x) {
    case 0: act(7); break;
    case 1: act(3); act(1); break;
    case 2: act(x); act(9); break;
    case 3: act(2); act(2); act(4); break;
    case 4: act(5); act(8); act(6); break;
    case 5: act(11); act(x); act(0); break;
  }
}
