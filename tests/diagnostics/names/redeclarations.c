int twice = 1;  // note: previous definition
int twice = 2;  // error: redefinition of 'twice'
int changes;
long changes;  // error: conflicting types
int kind;
int kind(void);  // error: different kind of symbol
typedef int type;
typedef int type;
typedef long type;  // error: redefined
int type;           // error: different kind of symbol
extern int hidden;
static int hidden;  // error: static declaration
static int shown;
int shown;  // error: non-static declaration
extern _Thread_local int each;
extern int each;  // error: thread-local
int body(void) { return 1; }
int body(void) { return 2; }  // error: redefinition
int promoted();
int promoted(char c);  // error: conflicting types
int counted(int, int);
int counted(a) int a; { return a; }  // error: conflicting types
extern int sized[3];
int sized[4];  // error: conflicting types
struct tag { int a; };
struct tag { int a; };  // error: redefinition of 'struct tag'
union tag *wrong;       // error: different kind of tag
enum { ONE, ONE };      // error: redefinition of 'ONE'
struct members { int a; struct { int a; }; };  // error: duplicate member 'a'
void parameters(int a, int a);                 // error: redefinition of 'a'
void locals(int a) {
  int a;  // error: redefinition of 'a'
  int b;
  extern int b;  // error: redefinition of 'b'
  extern double changes_inside;
again:;
again:;  // error: redefinition of label
}
int changes_inside;  // error: conflicting types
int lost(void) __attribute__((alias("nowhere")));  // error: not defined
int old_style(a) int a; { return a; }
int old_style(int, int);  // error: conflicting types
inline int leaks(void) { return shown; }  // warning: 'shown' is static
