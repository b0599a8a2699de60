#define cat(a, b) a ## b
#define cat3(a, b, c) a##b##c
#define xcat(a, b) cat(a, b)
#define ONE 1
#define ONE2 twelve
cat(ONE, 2) xcat(ONE, 2) cat(,) cat(a,) cat(,b) cat3(,,) cat3(1,,3) cat3(,2,) cat3(1e,+,5)
cat(<<, =) cat(-, >) cat(L, "wide") cat(., 5) cat(a b, c d) cat(%:, %:) cat(/, =)
#define hashes # ## #
#define quote(x) #x
#define expand(x) quote(x)
expand(a hashes b)
#define object o ## bject
object
#define wide(x) L ## #x
wide(text)
