// As a loop, every case would have to save the register that holds `value` across unwrap().
struct Value { int kind; long number; };
void unwrap(struct Value *);
long to_number(struct Value *value) {
  switch (value->kind) {
    case 0: return 0;
    case 1: return value->number;
    case 2: return -value->number;
    case 3: return value->number != 0;
    case 4: return value->number * 3;
    case 5: return value->number >> 4;
    case 6: unwrap(value); return to_number(value);
    default: return value->number + 7;
  }
}
// check: to_number:
// check-not: push
// check: jmp \*
// check: jmp to_number
