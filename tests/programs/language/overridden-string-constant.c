// A constant read from a string sees the characters on both sides of one that is overridden.
const struct { char text[12]; } word = {"abcdefg", .text[1] = 'x'};
char read[] = {word.text[0], word.text[1], word.text[3]};

int main(void) { return read[0] != 'a' || read[1] != 'x' || read[2] != 'd'; }
