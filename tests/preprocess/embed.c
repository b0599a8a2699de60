#embed "_include/_bytes.bin"
#embed "_include/_bytes.bin" limit(1 + 1) prefix([) __suffix__(, (0)])
#embed "_include/_bytes.bin" limit(0) prefix(no) if_empty(empty)
#if __has_embed("_include/_bytes.bin") == __STDC_EMBED_FOUND__ && !__has_embed("missing") && \
    __has_embed("_include/_bytes.bin" limit(0)) == 2 && !__has_embed("embed.c" vendor::thing(1))
queries
#endif
