/* SSE2 intrinsics, without those that work on MMX registers. */
#include <xmmintrin.h>

#ifndef _EMMINTRIN_H_INCLUDED
#define _EMMINTRIN_H_INCLUDED

typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef long long __m128i_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef double __v2df __attribute__((__vector_size__(16)));
typedef long long __v2di __attribute__((__vector_size__(16)));
typedef unsigned long long __v2du __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));
typedef short __v8hi __attribute__((__vector_size__(16)));
typedef unsigned short __v8hu __attribute__((__vector_size__(16)));
typedef char __v16qi __attribute__((__vector_size__(16)));
typedef unsigned char __v16qu __attribute__((__vector_size__(16)));
typedef short __short_u __attribute__((__may_alias__, __aligned__(1)));
typedef int __int_u __attribute__((__may_alias__, __aligned__(1)));
typedef long long __long_u __attribute__((__may_alias__, __aligned__(1)));

/* ---- Double precision ---- */

/* Arithmetic */
__MM_OPERATOR(_mm_add_pd, __m128d, __m128d, +)
__MM_OPERATOR(_mm_sub_pd, __m128d, __m128d, -)
__MM_OPERATOR(_mm_mul_pd, __m128d, __m128d, *)
__MM_OPERATOR(_mm_div_pd, __m128d, __m128d, /)
__MM_BINARY(_mm_add_sd, __m128d, __m128d, "addsd")
__MM_BINARY(_mm_sub_sd, __m128d, __m128d, "subsd")
__MM_BINARY(_mm_mul_sd, __m128d, __m128d, "mulsd")
__MM_BINARY(_mm_div_sd, __m128d, __m128d, "divsd")
__MM_BINARY(_mm_min_sd, __m128d, __m128d, "minsd")
__MM_BINARY(_mm_max_sd, __m128d, __m128d, "maxsd")
__MM_BINARY(_mm_min_pd, __m128d, __m128d, "minpd")
__MM_BINARY(_mm_max_pd, __m128d, __m128d, "maxpd")
__MM_UNARY(_mm_sqrt_pd, __m128d, "=x", __m128d, "sqrtpd")
__MM_BINARY(_mm_sqrt_sd, __m128d, __m128d, "sqrtsd")
__MM_OPERATOR(_mm_and_pd, __m128d, __v2du, &)
__MM_OPERATOR(_mm_or_pd, __m128d, __v2du, |)
__MM_OPERATOR(_mm_xor_pd, __m128d, __v2du, ^)
__MM_BINARY(_mm_andnot_pd, __m128d, __m128d, "andnpd")

/* Rearranging */
__MM_BINARY(_mm_move_sd, __m128d, __m128d, "movsd")
__MM_BINARY(_mm_unpacklo_pd, __m128d, __m128d, "unpcklpd")
__MM_BINARY(_mm_unpackhi_pd, __m128d, __m128d, "unpckhpd")
__MM_UNARY(_mm_movemask_pd, int, "=r", __m128d, "movmskpd")
#define _mm_shuffle_pd(a, b, selector) __MM_SHUFFLE_TWO(__m128d, "shufpd", a, b, selector)

/* Comparisons */
__MM_FLOAT_COMPARISONS(__m128d, pd, sd)

/* Making vectors, loads and stores */
__MM_INLINE __m128d _mm_setr_pd(double __a, double __b) {
  return __extension__(__m128d){__a, __b};
}
__MM_INLINE __m128d _mm_set_pd(double __b, double __a) {
  return _mm_setr_pd(__a, __b);
}
__MM_INLINE __m128d _mm_set1_pd(double __a) { return _mm_setr_pd(__a, __a); }
__MM_INLINE __m128d _mm_set_sd(double __a) { return _mm_setr_pd(__a, 0); }
__MM_INLINE __m128d _mm_setzero_pd(void) { return _mm_set1_pd(0); }
__MM_INLINE __m128d __reverse_pd(__m128d __a) { return _mm_shuffle_pd(__a, __a, 1); }
__MM_FLOAT_MEMORY(__m128d, double, pd, sd)
#define _mm_undefined_pd _mm_setzero_pd
#define _mm_set_pd1 _mm_set1_pd
#define _mm_load_pd1 _mm_load1_pd
#define _mm_store_pd1 _mm_store1_pd

/* Conversions */
__MM_UNARY(_mm_cvtsd_si32, int, "=r", __m128d, "cvtsd2si")
__MM_UNARY(_mm_cvtsd_si64, long long, "=r", __m128d, "cvtsd2si")
#define _mm_cvtsd_si64x _mm_cvtsd_si64
__MM_UNARY(_mm_cvttsd_si32, int, "=r", __m128d, "cvttsd2si")
__MM_UNARY(_mm_cvttsd_si64, long long, "=r", __m128d, "cvttsd2si")
#define _mm_cvttsd_si64x _mm_cvttsd_si64
__MM_FROM_INTEGER(_mm_cvtsi32_sd, __m128d, int, "cvtsi2sd")
__MM_FROM_INTEGER(_mm_cvtsi64_sd, __m128d, long long, "cvtsi2sd")
#define _mm_cvtsi64x_sd _mm_cvtsi64_sd
__MM_INLINE double _mm_cvtsd_f64(__m128d __a) { return __a[0]; }
__MM_UNARY(_mm_cvtepi32_pd, __m128d, "=x", __m128i, "cvtdq2pd")
__MM_UNARY(_mm_cvtepi32_ps, __m128, "=x", __m128i, "cvtdq2ps")
__MM_UNARY(_mm_cvtpd_epi32, __m128i, "=x", __m128d, "cvtpd2dq")
__MM_UNARY(_mm_cvttpd_epi32, __m128i, "=x", __m128d, "cvttpd2dq")
__MM_UNARY(_mm_cvtps_epi32, __m128i, "=x", __m128, "cvtps2dq")
__MM_UNARY(_mm_cvttps_epi32, __m128i, "=x", __m128, "cvttps2dq")
__MM_UNARY(_mm_cvtpd_ps, __m128, "=x", __m128d, "cvtpd2ps")
__MM_UNARY(_mm_cvtps_pd, __m128d, "=x", __m128, "cvtps2pd")
__MM_BINARY(_mm_cvtsd_ss, __m128, __m128d, "cvtsd2ss")
__MM_BINARY(_mm_cvtss_sd, __m128d, __m128, "cvtss2sd")
__MM_CAST(_mm_castps_pd, __m128d, __m128)
__MM_CAST(_mm_castps_si128, __m128i, __m128)
__MM_CAST(_mm_castpd_ps, __m128, __m128d)
__MM_CAST(_mm_castpd_si128, __m128i, __m128d)
__MM_CAST(_mm_castsi128_ps, __m128, __m128i)
__MM_CAST(_mm_castsi128_pd, __m128d, __m128i)

/* Halves of vectors */
#define _MM_SHUFFLE2(b, a) ((b) << 1 | (a))
__MM_INLINE __m128d _mm_loadl_pd(__m128d __a, const double *__p) {
  return (__m128d)_mm_loadl_pi((__m128)__a, (const __m64 *)__p);
}
__MM_INLINE void _mm_storel_pd(double *__p, __m128d __a) {
  _mm_storel_pi((__m64 *)__p, (__m128)__a);
}
__MM_INLINE __m128d _mm_loadh_pd(__m128d __a, const double *__p) {
  return (__m128d)_mm_loadh_pi((__m128)__a, (const __m64 *)__p);
}
__MM_INLINE void _mm_storeh_pd(double *__p, __m128d __a) {
  _mm_storeh_pi((__m64 *)__p, (__m128)__a);
}

/* ---- Integers ---- */

/* Arithmetic and comparisons */
__MM_OPERATOR(_mm_add_epi8, __m128i, __v16qu, +)
__MM_OPERATOR(_mm_add_epi16, __m128i, __v8hu, +)
__MM_OPERATOR(_mm_add_epi32, __m128i, __v4su, +)
__MM_OPERATOR(_mm_add_epi64, __m128i, __v2du, +)
__MM_OPERATOR(_mm_sub_epi8, __m128i, __v16qu, -)
__MM_OPERATOR(_mm_sub_epi16, __m128i, __v8hu, -)
__MM_OPERATOR(_mm_sub_epi32, __m128i, __v4su, -)
__MM_OPERATOR(_mm_sub_epi64, __m128i, __v2du, -)
__MM_OPERATOR(_mm_and_si128, __m128i, __v2du, &)
__MM_OPERATOR(_mm_or_si128, __m128i, __v2du, |)
__MM_OPERATOR(_mm_xor_si128, __m128i, __v2du, ^)
__MM_BINARY(_mm_andnot_si128, __m128i, __m128i, "pandn")
__MM_BINARY(_mm_adds_epi8, __m128i, __m128i, "paddsb")
__MM_BINARY(_mm_adds_epu8, __m128i, __m128i, "paddusb")
__MM_BINARY(_mm_adds_epi16, __m128i, __m128i, "paddsw")
__MM_BINARY(_mm_adds_epu16, __m128i, __m128i, "paddusw")
__MM_BINARY(_mm_subs_epi8, __m128i, __m128i, "psubsb")
__MM_BINARY(_mm_subs_epu8, __m128i, __m128i, "psubusb")
__MM_BINARY(_mm_subs_epi16, __m128i, __m128i, "psubsw")
__MM_BINARY(_mm_subs_epu16, __m128i, __m128i, "psubusw")
__MM_BINARY(_mm_mullo_epi16, __m128i, __m128i, "pmullw")
__MM_BINARY(_mm_mulhi_epi16, __m128i, __m128i, "pmulhw")
__MM_BINARY(_mm_mulhi_epu16, __m128i, __m128i, "pmulhuw")
__MM_BINARY(_mm_mul_epu32, __m128i, __m128i, "pmuludq")
__MM_BINARY(_mm_madd_epi16, __m128i, __m128i, "pmaddwd")
__MM_BINARY(_mm_avg_epu8, __m128i, __m128i, "pavgb")
__MM_BINARY(_mm_avg_epu16, __m128i, __m128i, "pavgw")
__MM_BINARY(_mm_sad_epu8, __m128i, __m128i, "psadbw")
__MM_BINARY(_mm_min_epi16, __m128i, __m128i, "pminsw")
__MM_BINARY(_mm_max_epi16, __m128i, __m128i, "pmaxsw")
__MM_BINARY(_mm_min_epu8, __m128i, __m128i, "pminub")
__MM_BINARY(_mm_max_epu8, __m128i, __m128i, "pmaxub")
__MM_BINARY(_mm_cmpeq_epi8, __m128i, __m128i, "pcmpeqb")
__MM_BINARY(_mm_cmpgt_epi8, __m128i, __m128i, "pcmpgtb")
__MM_INLINE __m128i _mm_cmplt_epi8(__m128i __a, __m128i __b) { return _mm_cmpgt_epi8(__b, __a); }
__MM_BINARY(_mm_cmpeq_epi16, __m128i, __m128i, "pcmpeqw")
__MM_BINARY(_mm_cmpgt_epi16, __m128i, __m128i, "pcmpgtw")
__MM_INLINE __m128i _mm_cmplt_epi16(__m128i __a, __m128i __b) { return _mm_cmpgt_epi16(__b, __a); }
__MM_BINARY(_mm_cmpeq_epi32, __m128i, __m128i, "pcmpeqd")
__MM_BINARY(_mm_cmpgt_epi32, __m128i, __m128i, "pcmpgtd")
__MM_INLINE __m128i _mm_cmplt_epi32(__m128i __a, __m128i __b) { return _mm_cmpgt_epi32(__b, __a); }

/* Rearranging */
__MM_BINARY(_mm_packs_epi16, __m128i, __m128i, "packsswb")
__MM_BINARY(_mm_packs_epi32, __m128i, __m128i, "packssdw")
__MM_BINARY(_mm_packus_epi16, __m128i, __m128i, "packuswb")
__MM_BINARY(_mm_unpacklo_epi8, __m128i, __m128i, "punpcklbw")
__MM_BINARY(_mm_unpacklo_epi16, __m128i, __m128i, "punpcklwd")
__MM_BINARY(_mm_unpacklo_epi32, __m128i, __m128i, "punpckldq")
__MM_BINARY(_mm_unpacklo_epi64, __m128i, __m128i, "punpcklqdq")
__MM_BINARY(_mm_unpackhi_epi8, __m128i, __m128i, "punpckhbw")
__MM_BINARY(_mm_unpackhi_epi16, __m128i, __m128i, "punpckhwd")
__MM_BINARY(_mm_unpackhi_epi32, __m128i, __m128i, "punpckhdq")
__MM_BINARY(_mm_unpackhi_epi64, __m128i, __m128i, "punpckhqdq")
__MM_UNARY(_mm_movemask_epi8, int, "=r", __m128i, "pmovmskb")
__MM_UNARY(_mm_move_epi64, __m128i, "=x", __m128i, "movq")
#define __MM_SELECT(Result, place, instruction, a, selector)                 \
  __extension__({                                                            \
    Result __selected;                                                       \
    __asm__(instruction " %2, %1, %0"                                        \
            : place(__selected) : "x"((__m128i)(a)), "i"((selector) & 255)); \
    __selected;                                                              \
  })
#define _mm_shuffle_epi32(a, selector) __MM_SELECT(__m128i, "=x", "pshufd", a, selector)
#define _mm_shufflelo_epi16(a, selector) __MM_SELECT(__m128i, "=x", "pshuflw", a, selector)
#define _mm_shufflehi_epi16(a, selector) __MM_SELECT(__m128i, "=x", "pshufhw", a, selector)
#define _mm_extract_epi16(a, lane) __MM_SELECT(int, "=r", "pextrw", a, lane)
#define _mm_insert_epi16(a, value, lane)                                                 \
  __extension__({                                                                        \
    __m128i __inserted;                                                                  \
    __asm__("pinsrw %3, %2, %0"                                                          \
            : "=x"(__inserted) : "0"((__m128i)(a)), "r"((int)(value)), "i"((lane) & 7)); \
    __inserted;                                                                          \
  })

/* Making vectors, loads and stores */
__MM_INLINE __m128i _mm_setr_epi8(char __a, char __b, char __c, char __d, char __e, char __f,
                                  char __g, char __h, char __i, char __j, char __k, char __l,
                                  char __m, char __n, char __o, char __p) {
  return __extension__(__m128i)(__v16qi){__a, __b, __c, __d, __e, __f, __g, __h, __i, __j, __k, __l,
      __m, __n, __o, __p};
}
__MM_INLINE __m128i _mm_set_epi8(char __p, char __o, char __n, char __m, char __l, char __k,
                                 char __j, char __i, char __h, char __g, char __f, char __e,
                                 char __d, char __c, char __b, char __a) {
  return __extension__(__m128i)(__v16qi){__a, __b, __c, __d, __e, __f, __g, __h, __i, __j, __k, __l,
      __m, __n, __o, __p};
}
__MM_INLINE __m128i _mm_set1_epi8(char __a) {
  return _mm_set_epi8(__a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a, __a,
      __a);
}
__MM_INLINE __m128i _mm_setr_epi16(short __a, short __b, short __c, short __d, short __e, short __f,
                                   short __g, short __h) {
  return __extension__(__m128i)(__v8hi){__a, __b, __c, __d, __e, __f, __g, __h};
}
__MM_INLINE __m128i _mm_set_epi16(short __h, short __g, short __f, short __e, short __d, short __c,
                                  short __b, short __a) {
  return __extension__(__m128i)(__v8hi){__a, __b, __c, __d, __e, __f, __g, __h};
}
__MM_INLINE __m128i _mm_set1_epi16(short __a) {
  return _mm_set_epi16(__a, __a, __a, __a, __a, __a, __a, __a);
}
__MM_INLINE __m128i _mm_setr_epi32(int __a, int __b, int __c, int __d) {
  return __extension__(__m128i)(__v4si){__a, __b, __c, __d};
}
__MM_INLINE __m128i _mm_set_epi32(int __d, int __c, int __b, int __a) {
  return __extension__(__m128i)(__v4si){__a, __b, __c, __d};
}
__MM_INLINE __m128i _mm_set1_epi32(int __a) {
  return _mm_set_epi32(__a, __a, __a, __a);
}
__MM_INLINE __m128i _mm_set_epi64x(long long __b, long long __a) {
  return __extension__(__m128i)(__v2di){__a, __b};
}
__MM_INLINE __m128i _mm_set1_epi64x(long long __a) {
  return _mm_set_epi64x(__a, __a);
}
__MM_INLINE __m128i _mm_set_epi64(__m64 __b, __m64 __a) {
  return _mm_set_epi64x((long long)__b, (long long)__a);
}
__MM_INLINE __m128i _mm_setr_epi64(__m64 __a, __m64 __b) { return _mm_set_epi64(__b, __a); }
__MM_INLINE __m128i _mm_set1_epi64(__m64 __a) { return _mm_set_epi64(__a, __a); }
__MM_INLINE __m128i _mm_setzero_si128(void) { return _mm_set1_epi64x(0); }
#define _mm_undefined_si128 _mm_setzero_si128
__MM_INLINE __m128i _mm_cvtsi32_si128(int __a) {
  __m128i __r;
  __asm__("movd %1, %0" : "=x"(__r) : "r"(__a));
  return __r;
}
__MM_UNARY(_mm_cvtsi128_si32, int, "=r", __m128i, "movd")
__MM_INLINE __m128i _mm_cvtsi64_si128(long long __a) {
  __m128i __r;
  __asm__("movq %1, %0" : "=x"(__r) : "r"(__a));
  return __r;
}
__MM_UNARY(_mm_cvtsi128_si64, long long, "=r", __m128i, "movq")
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64
__MM_INLINE __m128i _mm_load_si128(const __m128i *__p) { return *__p; }
__MM_INLINE __m128i _mm_loadu_si128(const __m128i_u *__p) { return *__p; }
__MM_INLINE void _mm_store_si128(__m128i *__p, __m128i __a) { *__p = __a; }
__MM_INLINE void _mm_storeu_si128(__m128i_u *__p, __m128i __a) { *__p = __a; }
__MM_INLINE __m128i _mm_loadu_si32(const void *__p) {
  __m128i __r;
  __asm__("movd %1, %0" : "=x"(__r) : "m"(*(const __int_u *)__p));
  return __r;
}
__MM_INLINE void _mm_storeu_si32(void *__p, __m128i __a) {
  __asm__("movd %1, %0" : "=m"(*(__int_u *)__p) : "x"(__a));
}
__MM_INLINE __m128i _mm_loadu_si64(const void *__p) {
  __m128i __r;
  __asm__("movq %1, %0" : "=x"(__r) : "m"(*(const __long_u *)__p));
  return __r;
}
__MM_INLINE void _mm_storeu_si64(void *__p, __m128i __a) {
  __asm__("movq %1, %0" : "=m"(*(__long_u *)__p) : "x"(__a));
}
__MM_INLINE __m128i _mm_loadu_si16(const void *__p) {
  return _mm_cvtsi32_si128((unsigned short)*(const __short_u *)__p);
}
__MM_INLINE void _mm_storeu_si16(void *__p, __m128i __a) {
  *(__short_u *)__p = (short)_mm_cvtsi128_si32(__a);
}
__MM_INLINE __m128i _mm_loadl_epi64(const __m128i_u *__p) { return _mm_loadu_si64(__p); }
__MM_INLINE void _mm_storel_epi64(__m128i_u *__p, __m128i __a) { _mm_storeu_si64(__p, __a); }

/* Shifts. A count that is known and in range makes a shift of C, and so an immediate operand. */
#define __MM_SHIFT(kind, width, Lanes, operator, instruction)              \
  __MM_BINARY(_mm_##kind##_epi##width, __m128i, __m128i, instruction)      \
  __MM_INLINE __m128i _mm_##kind##i_epi##width(__m128i __a, int __count) { \
    if (__builtin_constant_p(__count) && (unsigned int)__count < width) {  \
      return (__m128i)((Lanes)__a operator __count);                       \
    }                                                                      \
    return _mm_##kind##_epi##width(__a, _mm_cvtsi32_si128(__count));       \
  }
__MM_SHIFT(sll, 16, __v8hu, <<, "psllw")
__MM_SHIFT(sll, 32, __v4su, <<, "pslld")
__MM_SHIFT(sll, 64, __v2du, <<, "psllq")
__MM_SHIFT(srl, 16, __v8hu, >>, "psrlw")
__MM_SHIFT(srl, 32, __v4su, >>, "psrld")
__MM_SHIFT(srl, 64, __v2du, >>, "psrlq")
__MM_SHIFT(sra, 16, __v8hi, >>, "psraw")
__MM_SHIFT(sra, 32, __v4si, >>, "psrad")
#define __MM_SHIFT_BYTES(instruction, a, count)                                               \
  __extension__({                                                                             \
    __m128i __shifted;                                                                        \
    __asm__(instruction " %2, %0" : "=x"(__shifted) : "0"((__m128i)(a)), "i"((count) & 255)); \
    __shifted;                                                                                \
  })
#define _mm_slli_si128(a, count) __MM_SHIFT_BYTES("pslldq", a, count)
#define _mm_srli_si128(a, count) __MM_SHIFT_BYTES("psrldq", a, count)
#define _mm_bslli_si128 _mm_slli_si128
#define _mm_bsrli_si128 _mm_srli_si128

/* Caches and ordering */
__MM_INLINE void _mm_stream_si128(__m128i *__p, __m128i __a) {
  __asm__ __volatile__("movntdq %1, %0" : "=m"(*__p) : "x"(__a));
}
__MM_INLINE void _mm_stream_si32(int *__p, int __a) {
  __asm__ __volatile__("movnti %1, %0" : "=m"(*__p) : "r"(__a));
}
__MM_INLINE void _mm_stream_si64(long long *__p, long long __a) {
  __asm__ __volatile__("movnti %1, %0" : "=m"(*__p) : "r"(__a));
}
__MM_INLINE void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char *__p) {
  __asm__ __volatile__("maskmovdqu %1, %0" : : "x"(__a), "x"(__mask), "D"(__p) : "memory");
}
__MM_INLINE void _mm_clflush(const void *__p) {
  __asm__ __volatile__("clflush (%0)" : : "r"(__p) : "memory");
}
__MM_INLINE void _mm_lfence(void) { __asm__ __volatile__("lfence" : : : "memory"); }
__MM_INLINE void _mm_mfence(void) { __asm__ __volatile__("mfence" : : : "memory"); }

#endif
