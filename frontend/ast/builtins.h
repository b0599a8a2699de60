// The table of builtin functions, which the resolver, the checker, lowering and __has_builtin read.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace huecc::frontend {

// X(enumerator, name, signature). A signature has a letter for the result and one for each
// parameter, and then a dot if more arguments may follow:
//   v void    b bool       h unsigned short   i int        u unsigned     l long
//   z size_t  L long long  Z unsigned long long            f float        d double
//   D long double          q __float128       x, y, w complex float, double and long double
//   W unsigned __int128
//   p void *  P const void *   s char *       S const char *   a va_list  V const volatile void *
// The signature * marks a builtin that takes many types, which the checker knows by its enumerator.
// Arguments are converted as for any call, so one enumerator serves a family such as clz, clzl and
// clzll: go by the converted type.
#define HUECC_BUILTINS(X)                                                                         \
  /* Always folded: lowering never sees these. */                                                 \
  X(kClassifyType, "__builtin_classify_type", "*")                                                \
  X(kInfinity, "__builtin_inf", "d")                                                              \
  X(kNan, "__builtin_nan", "dS")                                                                  \
  X(kSignalingNan, "__builtin_nans", "dS")                                                        \
  X(kAlwaysLockFree, "__atomic_always_lock_free", "bzV")                                          \
  /* Folded to 1 if the argument is a constant, and to 0 if it can never be one or if the         \
     language needs an answer. Otherwise left to the optimizer. The argument is not evaluated. */ \
  X(kConstantP, "__builtin_constant_p", "*")                                                      \
  X(kObjectSize, "__builtin_object_size", "zPi") /* the pointer is not evaluated */               \
  /* Hints. */                                                                                    \
  X(kExpect, "__builtin_expect", "lll")                                                           \
  X(kAssumeAligned, "__builtin_assume_aligned", "pPz.")                                           \
  X(kPrefetch, "__builtin_prefetch", "vP.")                                                       \
  X(kUnreachable, "__builtin_unreachable", "v")                                                   \
  X(kTrap, "__builtin_trap", "v")                                                                 \
  X(kPause, "__builtin_ia32_pause", "v")                                                          \
  X(kClearCache, "__builtin___clear_cache", "vpp")                                                \
  /* The stack. */                                                                                \
  X(kUnwindInit, "__builtin_unwind_init", "v")                                                    \
  X(kAlloca, "__builtin_alloca", "pz")                                                            \
  X(kAllocaWithAlign, "__builtin_alloca_with_align", "pzz") /* the alignment is in bits */        \
  X(kFrameAddress, "__builtin_frame_address", "pu")                                               \
  X(kReturnAddress, "__builtin_return_address", "pu")                                             \
  X(kExtractReturnAddress, "__builtin_extract_return_addr", "pp")                                 \
  X(kSetjmp, "__builtin_setjmp", "ip")                                                            \
  X(kLongjmp, "__builtin_longjmp", "vpi")                                                         \
  X(kVaStart, "__builtin_va_start", "va.") /* further arguments are not evaluated */              \
  X(kVaEnd, "__builtin_va_end", "va")                                                             \
  X(kVaCopy, "__builtin_va_copy", "vaa")                                                          \
  X(kVaArgPack, "__builtin_va_arg_pack", "i")                                                     \
  X(kVaArgPackLength, "__builtin_va_arg_pack_len", "i")                                           \
  /* Bits. */                                                                                     \
  X(kClz, "__builtin_clz", "iu")                                                                  \
  X(kCtz, "__builtin_ctz", "iu")                                                                  \
  X(kClrsb, "__builtin_clrsb", "ii")                                                              \
  X(kFfs, "__builtin_ffs", "ii")                                                                  \
  X(kPopcount, "__builtin_popcount", "iu")                                                        \
  X(kParity, "__builtin_parity", "iu")                                                            \
  X(kByteSwap, "__builtin_bswap32", "uu")                                                         \
  X(kAbs, "__builtin_abs", "ii")                                                                  \
  /* (a, b, pointer to the result): three integer types, which may all differ. */                 \
  X(kAddOverflow, "__builtin_add_overflow", "*")                                                  \
  X(kSubOverflow, "__builtin_sub_overflow", "*")                                                  \
  X(kMulOverflow, "__builtin_mul_overflow", "*")                                                  \
  /* (a, b, a value of the result's type). */                                                     \
  X(kAddOverflowP, "__builtin_add_overflow_p", "*")                                               \
  X(kSubOverflowP, "__builtin_sub_overflow_p", "*")                                               \
  X(kMulOverflowP, "__builtin_mul_overflow_p", "*")                                               \
  /* Floating point. Two arguments are converted to their common type. */                         \
  X(kFabs, "__builtin_fabs", "dd")                                                                \
  X(kCopySign, "__builtin_copysign", "ddd")                                                       \
  X(kIsNan, "__builtin_isnan", "*")                                                               \
  X(kIsInf, "__builtin_isinf", "*")                                                               \
  X(kIsInfSign, "__builtin_isinf_sign", "*")                                                      \
  X(kIsFinite, "__builtin_isfinite", "*")                                                         \
  X(kIsNormal, "__builtin_isnormal", "*")                                                         \
  X(kSignBit, "__builtin_signbit", "*")                                                           \
  X(kFpClassify, "__builtin_fpclassify", "*") /* (nan, infinite, normal, subnormal, zero, x) */   \
  X(kIsGreater, "__builtin_isgreater", "*")                                                       \
  X(kIsGreaterEqual, "__builtin_isgreaterequal", "*")                                             \
  X(kIsLess, "__builtin_isless", "*")                                                             \
  X(kIsLessEqual, "__builtin_islessequal", "*")                                                   \
  X(kIsLessGreater, "__builtin_islessgreater", "*")                                               \
  X(kIsUnordered, "__builtin_isunordered", "*")                                                   \
  X(kComplex, "__builtin_complex", "*")                                                           \
  X(kRealPart, "__builtin_creal", "dy")                                                           \
  X(kImaginaryPart, "__builtin_cimag", "dy")                                                      \
  X(kConjugate, "__builtin_conj", "yy")                                                           \
  /* Vectors: (a, mask) or (a, b, mask); and (a, b, constant indices...), -1 for any element. */  \
  X(kShuffle, "__builtin_shuffle", "*")                                                           \
  X(kShuffleVector, "__builtin_shufflevector", "*")                                               \
  /* Atomics. The first argument points to the object, values are converted to its type, and      \
     orders to int. Arithmetic on a pointer counts in bytes. */                                   \
  X(kAtomicLoadN, "__atomic_load_n", "*")                                                         \
  X(kAtomicLoad, "__atomic_load", "*")                                                            \
  X(kAtomicStoreN, "__atomic_store_n", "*")                                                       \
  X(kAtomicStore, "__atomic_store", "*")                                                          \
  X(kAtomicExchangeN, "__atomic_exchange_n", "*")                                                 \
  X(kAtomicExchange, "__atomic_exchange", "*")                                                    \
  X(kAtomicCompareExchangeN, "__atomic_compare_exchange_n", "*")                                  \
  X(kAtomicCompareExchange, "__atomic_compare_exchange", "*")                                     \
  X(kAtomicFetchAdd, "__atomic_fetch_add", "*") /* __sync_fetch_and_add has no order */           \
  X(kAtomicFetchSub, "__atomic_fetch_sub", "*")                                                   \
  X(kAtomicFetchAnd, "__atomic_fetch_and", "*")                                                   \
  X(kAtomicFetchOr, "__atomic_fetch_or", "*")                                                     \
  X(kAtomicFetchXor, "__atomic_fetch_xor", "*")                                                   \
  X(kAtomicFetchNand, "__atomic_fetch_nand", "*")                                                 \
  X(kAtomicAddFetch, "__atomic_add_fetch", "*") /* __sync_add_and_fetch has no order */           \
  X(kAtomicSubFetch, "__atomic_sub_fetch", "*")                                                   \
  X(kAtomicAndFetch, "__atomic_and_fetch", "*")                                                   \
  X(kAtomicOrFetch, "__atomic_or_fetch", "*")                                                     \
  X(kAtomicXorFetch, "__atomic_xor_fetch", "*")                                                   \
  X(kAtomicNandFetch, "__atomic_nand_fetch", "*")                                                 \
  X(kSyncBoolCompareAndSwap, "__sync_bool_compare_and_swap", "*")                                 \
  X(kSyncValCompareAndSwap, "__sync_val_compare_and_swap", "*")                                   \
  X(kSyncLockTestAndSet, "__sync_lock_test_and_set", "*")                                         \
  X(kSyncLockRelease, "__sync_lock_release", "*")                                                 \
  X(kSyncSynchronize, "__sync_synchronize", "v")                                                  \
  X(kAtomicTestAndSet, "__atomic_test_and_set", "bVi")                                            \
  X(kAtomicClear, "__atomic_clear", "vVi")                                                        \
  X(kAtomicThreadFence, "__atomic_thread_fence", "vi")                                            \
  X(kAtomicSignalFence, "__atomic_signal_fence", "vi")                                            \
  X(kAtomicIsLockFree, "__atomic_is_lock_free", "bzV")

// builtins.cpp lists the further names of these, and the library functions.
enum class Builtin : uint8_t {
  kNone,
  kLibrary,  // __builtin_memcpy and its like: an ordinary function, whose asm label is "memcpy"
  kSyntax,   // __builtin_va_arg and its like, which the parser knows: never that of a Decl
#define HUECC_BUILTIN(enumerator, name, signature) enumerator,
  HUECC_BUILTINS(HUECC_BUILTIN)
#undef HUECC_BUILTIN
};

struct BuiltinInfo {
  Builtin builtin;
  std::string_view signature;
  std::string_view library_name;  // of a kLibrary builtin
  unsigned object_size = 0;       // of a sized atomic, such as __sync_fetch_and_add_4
};

std::optional<BuiltinInfo> FindBuiltin(std::string_view name);

// The signature of a C library function that has a builtin form, or empty.
std::string_view LibrarySignature(std::string_view name);
bool IsNoreturnLibraryFunction(std::string_view name);

}  // namespace huecc::frontend
