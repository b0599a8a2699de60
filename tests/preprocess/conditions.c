// flags: -std=gnu2x
#if -1 < 0 && !(-1 < 0u) && 0xffffffff > -1 && (0 ? 1u : -1) > 0 && ~0u >> 63 == 1
signedness
#endif
#if 2 + 3 * 4 == 14 && (1 << 2 + 1) == 8 && -7 / 2 == -3 && -7 % 2 == -1 && (6 ^ 3 | 8 & 9) == 13
precedence
#endif
#if (0 && 1 / 0) || (1 || 1 % 0) ? 1 ? 2 : 1 / 0 : 0
unevaluated
#endif
#if 'a' == 97 && '\377' < 0 && L'\xffff' > 0 && u'\u00e9' == 233 && 0b101 == 5 && 1'000 == 01750
literals
#endif
#define ZERO 0
#define HAS_ZERO defined(ZERO)
#if defined ZERO && HAS_ZERO && !defined(missing) && !missing && !ZERO
definedness
#endif
#if 0
don't " mind /* this
but do /* this
#endif */
#nonsense
#if 1 / 0
#else
#endif
"/*"
#elifdef missing
#elifndef missing
chosen
#elif 1 / 0
#else
#endif
/* before */ # /* within */ if 1 // after
comments
%:endif
#
