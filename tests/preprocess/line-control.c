#define HERE __LINE__
#define id(x) x
__LINE__ HERE id(
__LINE__) __FILE__ __INCLUDE_LEVEL__ __COUNTER__ __COUNTER__
#line 100
__LINE__
#define PLACE 200 "dir\\other.c"
#line PLACE
__LINE__ __FILE__
# 7 "marked.c"
__LINE__ __FILE__
