second __FILE__
#if __has_include_next(<_layer.h>)
third
#endif
