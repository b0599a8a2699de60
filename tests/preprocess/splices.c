#def\
ine LO\
NG(a, \
  b) a +\
+ b\

LONG(1, 2) na\
\
me 1.\
5e\
+3 "str\
ing\\
n" <\
<\
= ..\
. L\
'x' /\
* comment *\
/ end // goes on \
here
a_name_that_is_longer_than_the_first_copy_\
of_it;\
__LINE__ caf\u00e9 café
#define caf\u00e9 same
café
