/* The vector intrinsics, and those for instructions that every x86-64 processor has. */
#ifndef _X86INTRIN_H_INCLUDED
#define _X86INTRIN_H_INCLUDED

#include <immintrin.h>

__MM_INLINE unsigned long long __rdtsc(void) {
  unsigned int __low, __high;
  __asm__ __volatile__("rdtsc" : "=a"(__low), "=d"(__high));
  return (unsigned long long)__high << 32 | __low;
}
__MM_INLINE unsigned long long __rdtscp(unsigned int *__processor) {
  unsigned int __low, __high;
  __asm__ __volatile__("rdtscp" : "=a"(__low), "=d"(__high), "=c"(*__processor));
  return (unsigned long long)__high << 32 | __low;
}
#define _rdtsc __rdtsc
#define __pause _mm_pause

#define __MM_ROTATIONS(left, right, Type, width)                             \
  __MM_INLINE Type left(Type __a, int __n) {                                 \
    return (Type)(__a << (__n & (width - 1)) | __a >> (-__n & (width - 1))); \
  }                                                                          \
  __MM_INLINE Type right(Type __a, int __n) { return left(__a, -__n); }
__MM_ROTATIONS(__rolb, __rorb, unsigned char, 8)
__MM_ROTATIONS(__rolw, __rorw, unsigned short, 16)
__MM_ROTATIONS(__rold, __rord, unsigned int, 32)
__MM_ROTATIONS(__rolq, __rorq, unsigned long long, 64)
#define _rotwl __rolw
#define _rotwr __rorw
#define _rotl __rold
#define _rotr __rord
#define _lrotl __rolq
#define _lrotr __rorq

#define __bsfd(a) __builtin_ctz(a)
#define __bsfq(a) __builtin_ctzll(a)
#define __bsrd(a) (31 - __builtin_clz(a))
#define __bsrq(a) (63 - __builtin_clzll(a))
#define __bswapd(a) ((int)__builtin_bswap32(a))
#define __bswapq(a) ((long long)__builtin_bswap64(a))
#define __popcntd(a) __builtin_popcount(a)
#define __popcntq(a) __builtin_popcountll(a)
#define _bit_scan_forward __bsfd
#define _bit_scan_reverse __bsrd
#define _bswap __bswapd
#define _bswap64 __bswapq
#define _popcnt32 __popcntd
#define _popcnt64 __popcntq

#endif
