// flags: -std=c23
// A digit separator opens no character constant, even in text that is only passed over.
#define THOUSAND 1'000 /* a comment
                          of two lines */
#define LETTER u8'"' /* and
                        another */
#if 0
int skipped = 0x1.f'fp0; /*
#endif
*/
#endif
THOUSAND LETTER
