#ifndef H
#define H
#endif
after_guard
