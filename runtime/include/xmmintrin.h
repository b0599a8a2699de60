/* SSE intrinsics, without those that work on MMX registers. */
#ifndef _XMMINTRIN_H_INCLUDED
#define _XMMINTRIN_H_INCLUDED

#include <mmintrin.h>
#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif

typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef float __v4sf __attribute__((__vector_size__(16)));
typedef unsigned int __v4su __attribute__((__vector_size__(16)));
typedef float __float_u __attribute__((__may_alias__, __aligned__(1)));
typedef double __double_u __attribute__((__may_alias__, __aligned__(1)));

/* There are no instructions for "greater", so those swap their operands. */
#define __MM_COMPARISON(Type, packed, scalar, test)                      \
  __MM_BINARY(_mm_cmp##test##_##packed, Type, Type, "cmp" #test #packed) \
  __MM_BINARY(_mm_cmp##test##_##scalar, Type, Type, "cmp" #test #scalar)
#define __MM_SWAPPED_COMPARISON(Type, packed, scalar, test, swapped)      \
  __MM_INLINE Type _mm_cmp##test##_##packed(Type __a, Type __b) {         \
    return _mm_cmp##swapped##_##packed(__b, __a);                         \
  }                                                                       \
  __MM_INLINE Type _mm_cmp##test##_##scalar(Type __a, Type __b) {         \
    return _mm_move_##scalar(__a, _mm_cmp##swapped##_##scalar(__b, __a)); \
  }
#define __MM_FIRST_LANE_TEST(Type, scalar, test, operator)         \
  __MM_INLINE int _mm_comi##test##_##scalar(Type __a, Type __b) {  \
    return __a[0] operator __b[0];                                 \
  }                                                                \
  __MM_INLINE int _mm_ucomi##test##_##scalar(Type __a, Type __b) { \
    return __a[0] operator __b[0];                                 \
  }
#define __MM_FLOAT_COMPARISONS(Type, packed, scalar)      \
  __MM_COMPARISON(Type, packed, scalar, eq)               \
  __MM_COMPARISON(Type, packed, scalar, lt)               \
  __MM_COMPARISON(Type, packed, scalar, le)               \
  __MM_COMPARISON(Type, packed, scalar, neq)              \
  __MM_COMPARISON(Type, packed, scalar, nlt)              \
  __MM_COMPARISON(Type, packed, scalar, nle)              \
  __MM_COMPARISON(Type, packed, scalar, ord)              \
  __MM_COMPARISON(Type, packed, scalar, unord)            \
  __MM_SWAPPED_COMPARISON(Type, packed, scalar, gt, lt)   \
  __MM_SWAPPED_COMPARISON(Type, packed, scalar, ge, le)   \
  __MM_SWAPPED_COMPARISON(Type, packed, scalar, ngt, nlt) \
  __MM_SWAPPED_COMPARISON(Type, packed, scalar, nge, nle) \
  __MM_FIRST_LANE_TEST(Type, scalar, eq, ==)              \
  __MM_FIRST_LANE_TEST(Type, scalar, neq, !=)             \
  __MM_FIRST_LANE_TEST(Type, scalar, lt, <)               \
  __MM_FIRST_LANE_TEST(Type, scalar, le, <=)              \
  __MM_FIRST_LANE_TEST(Type, scalar, gt, >)               \
  __MM_FIRST_LANE_TEST(Type, scalar, ge, >=)

/* The loads and stores of both precisions */
#define __MM_LOAD(name, Type, Real, value)                 \
  __MM_INLINE Type name(const Real *__p) { return value; }
#define __MM_STORE(name, Type, Real, statement)             \
  __MM_INLINE void name(Real *__p, Type __a) { statement; }
#define __MM_FLOAT_MEMORY(Type, Real, packed, scalar)                                       \
  __MM_LOAD(_mm_load_##packed, Type, Real, *(const Type *)__p)                              \
  __MM_LOAD(_mm_loadu_##packed, Type, Real, *(const Type##_u *)__p)                         \
  __MM_LOAD(_mm_load_##scalar, Type, Real, _mm_set_##scalar(*(const __##Real##_u *)__p))    \
  __MM_LOAD(_mm_load1_##packed, Type, Real, _mm_set1_##packed(*(const __##Real##_u *)__p))  \
  __MM_LOAD(_mm_loadr_##packed, Type, Real, __reverse_##packed(*(const Type *)__p))         \
  __MM_STORE(_mm_store_##packed, Type, Real, *(Type *)__p = __a)                            \
  __MM_STORE(_mm_storeu_##packed, Type, Real, *(Type##_u *)__p = __a)                       \
  __MM_STORE(_mm_store_##scalar, Type, Real, *(__##Real##_u *)__p = __a[0])                 \
  __MM_STORE(_mm_store1_##packed, Type, Real, *(Type##_u *)__p = _mm_set1_##packed(__a[0])) \
  __MM_STORE(_mm_storer_##packed, Type, Real, *(Type *)__p = __reverse_##packed(__a))       \
  __MM_STORE(_mm_stream_##packed, Type, Real,                                               \
          __asm__ __volatile__("movnt" #packed " %1, %0" : "=m"(*(Type *)__p) : "x"(__a)))

/* Arithmetic */
__MM_OPERATOR(_mm_add_ps, __m128, __m128, +)
__MM_OPERATOR(_mm_sub_ps, __m128, __m128, -)
__MM_OPERATOR(_mm_mul_ps, __m128, __m128, *)
__MM_OPERATOR(_mm_div_ps, __m128, __m128, /)
__MM_BINARY(_mm_add_ss, __m128, __m128, "addss")
__MM_BINARY(_mm_sub_ss, __m128, __m128, "subss")
__MM_BINARY(_mm_mul_ss, __m128, __m128, "mulss")
__MM_BINARY(_mm_div_ss, __m128, __m128, "divss")
__MM_BINARY(_mm_min_ss, __m128, __m128, "minss")
__MM_BINARY(_mm_max_ss, __m128, __m128, "maxss")
__MM_BINARY(_mm_min_ps, __m128, __m128, "minps")
__MM_BINARY(_mm_max_ps, __m128, __m128, "maxps")
__MM_UNARY(_mm_sqrt_ps, __m128, "=x", __m128, "sqrtps")
__MM_INLINE __m128 _mm_sqrt_ss(__m128 __a) {
  __asm__("sqrtss %0, %0" : "+x"(__a));
  return __a;
}
__MM_UNARY(_mm_rcp_ps, __m128, "=x", __m128, "rcpps")
__MM_INLINE __m128 _mm_rcp_ss(__m128 __a) {
  __asm__("rcpss %0, %0" : "+x"(__a));
  return __a;
}
__MM_UNARY(_mm_rsqrt_ps, __m128, "=x", __m128, "rsqrtps")
__MM_INLINE __m128 _mm_rsqrt_ss(__m128 __a) {
  __asm__("rsqrtss %0, %0" : "+x"(__a));
  return __a;
}
__MM_OPERATOR(_mm_and_ps, __m128, __v4su, &)
__MM_OPERATOR(_mm_or_ps, __m128, __v4su, |)
__MM_OPERATOR(_mm_xor_ps, __m128, __v4su, ^)
__MM_BINARY(_mm_andnot_ps, __m128, __m128, "andnps")

/* Rearranging */
__MM_BINARY(_mm_move_ss, __m128, __m128, "movss")
__MM_BINARY(_mm_unpacklo_ps, __m128, __m128, "unpcklps")
__MM_BINARY(_mm_unpackhi_ps, __m128, __m128, "unpckhps")
__MM_UNARY(_mm_movemask_ps, int, "=r", __m128, "movmskps")
#define _mm_shuffle_ps(a, b, selector) __MM_SHUFFLE_TWO(__m128, "shufps", a, b, selector)

/* Comparisons */
__MM_FLOAT_COMPARISONS(__m128, ps, ss)

/* Making vectors, loads and stores */
__MM_INLINE __m128 _mm_setr_ps(float __a, float __b, float __c, float __d) {
  return __extension__(__m128){__a, __b, __c, __d};
}
__MM_INLINE __m128 _mm_set_ps(float __d, float __c, float __b, float __a) {
  return _mm_setr_ps(__a, __b, __c, __d);
}
__MM_INLINE __m128 _mm_set1_ps(float __a) { return _mm_setr_ps(__a, __a, __a, __a); }
__MM_INLINE __m128 _mm_set_ss(float __a) { return _mm_setr_ps(__a, 0, 0, 0); }
__MM_INLINE __m128 _mm_setzero_ps(void) { return _mm_set1_ps(0); }
__MM_INLINE __m128 __reverse_ps(__m128 __a) { return _mm_shuffle_ps(__a, __a, 0x1b); }
__MM_FLOAT_MEMORY(__m128, float, ps, ss)
#define _mm_undefined_ps _mm_setzero_ps
#define _mm_set_ps1 _mm_set1_ps
#define _mm_load_ps1 _mm_load1_ps
#define _mm_store_ps1 _mm_store1_ps

/* Conversions */
__MM_UNARY(_mm_cvtss_si32, int, "=r", __m128, "cvtss2si")
__MM_UNARY(_mm_cvtss_si64, long long, "=r", __m128, "cvtss2si")
#define _mm_cvtss_si64x _mm_cvtss_si64
__MM_UNARY(_mm_cvttss_si32, int, "=r", __m128, "cvttss2si")
__MM_UNARY(_mm_cvttss_si64, long long, "=r", __m128, "cvttss2si")
#define _mm_cvttss_si64x _mm_cvttss_si64
__MM_FROM_INTEGER(_mm_cvtsi32_ss, __m128, int, "cvtsi2ss")
__MM_FROM_INTEGER(_mm_cvtsi64_ss, __m128, long long, "cvtsi2ss")
#define _mm_cvtsi64x_ss _mm_cvtsi64_ss
__MM_INLINE float _mm_cvtss_f32(__m128 __a) { return __a[0]; }
#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss

/* Halves of vectors */
__MM_BINARY(_mm_movehl_ps, __m128, __m128, "movhlps")
__MM_BINARY(_mm_movelh_ps, __m128, __m128, "movlhps")
__MM_INLINE __m128 _mm_loadl_pi(__m128 __a, const __m64 *__p) {
  __asm__("movlps %1, %0" : "+x"(__a) : "m"(*(const __double_u *)__p));
  return __a;
}
__MM_INLINE void _mm_storel_pi(__m64 *__p, __m128 __a) {
  __asm__("movlps %1, %0" : "=m"(*(__double_u *)__p) : "x"(__a));
}
__MM_INLINE __m128 _mm_loadh_pi(__m128 __a, const __m64 *__p) {
  __asm__("movhps %1, %0" : "+x"(__a) : "m"(*(const __double_u *)__p));
  return __a;
}
__MM_INLINE void _mm_storeh_pi(__m64 *__p, __m128 __a) {
  __asm__("movhps %1, %0" : "=m"(*(__double_u *)__p) : "x"(__a));
}
#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))
#define _MM_TRANSPOSE4_PS(a, b, c, d)                                           \
  do {                                                                          \
    __m128 __low_ab = _mm_unpacklo_ps(a, b), __high_ab = _mm_unpackhi_ps(a, b); \
    __m128 __low_cd = _mm_unpacklo_ps(c, d), __high_cd = _mm_unpackhi_ps(c, d); \
    (a) = _mm_movelh_ps(__low_ab, __low_cd);                                    \
    (b) = _mm_movehl_ps(__low_cd, __low_ab);                                    \
    (c) = _mm_movelh_ps(__high_ab, __high_cd);                                  \
    (d) = _mm_movehl_ps(__high_cd, __high_ab);                                  \
  } while (0)

/* Caches and ordering */
enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0 };
#define _mm_prefetch(address, hint) __builtin_prefetch(address, (hint) >> 2 & 1, (hint) & 3)
__MM_INLINE void _mm_sfence(void) { __asm__ __volatile__("sfence" : : : "memory"); }
__MM_INLINE void _mm_pause(void) { __asm__ __volatile__("pause" : : : "memory"); }

/* The control and status register */
__MM_INLINE unsigned int _mm_getcsr(void) {
  unsigned int __bits;
  __asm__ __volatile__("stmxcsr %0" : "=m"(__bits));
  return __bits;
}
__MM_INLINE void _mm_setcsr(unsigned int __bits) {
  __asm__ __volatile__("ldmxcsr %0" : : "m"(__bits));
}

#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits))

#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) _mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits))

#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits))

#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits))

#include <emmintrin.h>

#endif
