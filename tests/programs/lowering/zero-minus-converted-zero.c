// Zero minus zero is a positive zero, so subtracting from it is no negation.
volatile int zero;

int main(void) { return __builtin_signbit(0.0 - (double)zero) != 0; }
