#if __has_builtin(__builtin_expect) && !__has_builtin(__builtin_nothing)
builtins
#endif
#if __has_attribute(packed) && __has_attribute(__packed__) && !__has_attribute(nothing)
attributes
#endif
#if __has_c_attribute(nodiscard) > 201900 && __has_c_attribute(gnu::packed) && !__has_c_attribute(other::packed)
standard
#endif
