/* Common definitions (C23 7.21). glibc's headers ask for single parts by defining __need_NAME. */
#if !defined __need_size_t && !defined __need_ptrdiff_t && !defined __need_wchar_t && \
    !defined __need_wint_t && !defined __need_NULL
#define __need_size_t
#define __need_ptrdiff_t
#define __need_wchar_t
#define __need_NULL
#ifndef _STDDEF_H
#define _STDDEF_H
#define offsetof(type, member) __builtin_offsetof(type, member)
#if __STDC_VERSION__ >= 201112L
typedef struct {
  long long __max_align_ll;
  long double __max_align_ld;
} max_align_t;
#endif
#if __STDC_VERSION__ >= 202311L
#define __STDC_VERSION_STDDEF_H__ 202311L
#define unreachable() __builtin_unreachable()
typedef __typeof__(nullptr) nullptr_t;
#endif
#endif
#endif

#if defined __need_size_t && !defined _SIZE_T
#define _SIZE_T
typedef unsigned long size_t;
#endif
#if defined __need_ptrdiff_t && !defined _PTRDIFF_T
#define _PTRDIFF_T
typedef long ptrdiff_t;
#endif
#if defined __need_wchar_t && !defined _WCHAR_T
#define _WCHAR_T
typedef int wchar_t;
#endif
#if defined __need_wint_t && !defined _WINT_T
#define _WINT_T
typedef unsigned int wint_t;
#endif
#ifdef __need_NULL
#undef NULL
#define NULL ((void *)0)
#endif

#undef __need_size_t
#undef __need_ptrdiff_t
#undef __need_wchar_t
#undef __need_wint_t
#undef __need_NULL
