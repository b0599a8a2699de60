// flags: -funsigned-char
#if 'a' - 'b' > 0
one is unsigned
#endif
#if L'a' - L'b' < 0
wide is signed
#endif
