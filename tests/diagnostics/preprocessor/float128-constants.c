// A constant is refused rather than stored with 64 of its 113 bits.
__float128 exact = 1.5Q;
__float128 inexact = 1.1Q;  // error: holds it exactly
