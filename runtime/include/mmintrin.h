/* The 64-bit vector type, and what the headers of intrinsics share. MMX itself is not supported. */
#ifndef _MMINTRIN_H_INCLUDED
#define _MMINTRIN_H_INCLUDED

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));

#define __MM_INLINE static __inline__ __attribute__((__always_inline__, __unused__))

/* An operation that C can express is written in C, where the optimizer sees it. Each of the rest
   is one instruction of inline assembly. These macros define whole functions. */
#define __MM_OPERATOR(name, Type, Lanes, operator)                                             \
  __MM_INLINE Type name(Type __a, Type __b) { return (Type)((Lanes)__a operator(Lanes) __b); }
#define __MM_BINARY(name, Type, Other, instruction)        \
  __MM_INLINE Type name(Type __a, Other __b) {             \
    __asm__(instruction " %1, %0" : "+x"(__a) : "x"(__b)); \
    return __a;                                            \
  }
#define __MM_UNARY(name, Result, place, Type, instruction)  \
  __MM_INLINE Result name(Type __a) {                       \
    Result __r;                                             \
    __asm__(instruction " %1, %0" : place(__r) : "x"(__a)); \
    return __r;                                             \
  }
#define __MM_FROM_INTEGER(name, Type, Integer, instruction) \
  __MM_INLINE Type name(Type __a, Integer __b) {            \
    __asm__(instruction " %1, %0" : "+x"(__a) : "r"(__b));  \
    return __a;                                             \
  }
#define __MM_CAST(name, Result, Type)                       \
  __MM_INLINE Result name(Type __a) { return (Result)__a; }

/* An immediate operand must be a constant even at -O0, so these are expressions. */
#define __MM_SHUFFLE_TWO(Type, instruction, a, b, selector)                              \
  __extension__({                                                                        \
    Type __shuffled;                                                                     \
    __asm__(instruction " %3, %2, %0"                                                    \
            : "=x"(__shuffled) : "0"((Type)(a)), "x"((Type)(b)), "i"((selector) & 255)); \
    __shuffled;                                                                          \
  })

__MM_INLINE void _mm_empty(void) {}

#endif
