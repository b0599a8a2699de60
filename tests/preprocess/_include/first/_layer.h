first __INCLUDE_LEVEL__
#if __has_include_next(<_layer.h>)
#include_next <_layer.h>
#endif
