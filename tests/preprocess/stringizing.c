#define quote(...) #__VA_ARGS__
#define expand(...) quote(__VA_ARGS__)
#define EMPTY
#define pair(a, b) a b
#define tight(a, b) <a>b
quote(  spaces   /* and */ comments
  collapse  ) quote() quote(a,b , c)
quote("a\n" '\'' '"' \n) quote(<: %:%: %>) quote(L"wide")
expand(a EMPTY b) expand(EMPTY+) expand(-EMPTY-) expand(pair(,x)pair(y,)z) expand(tight( 1 , 2 ))
expand(__LINE__) expand(quote(quote("x")))
