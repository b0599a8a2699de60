#include <expat.h>

#include "workload.h"

static size_t events;
static uint64_t sum;

static void on_start(void* data, const char* name, const char** attributes) {
  (void)data;
  for (events++; *attributes; attributes++) sum = sum * 31 + **attributes + *name;
}

static void on_text(void* data, const char* text, int size) {
  (void)data;
  sum = sum * 31 + text[0] + size;
  events++;
}

static size_t make_document(char* document, char* text) {
  char* end = document + sprintf(document, "<!DOCTYPE a [<!ENTITY e 'entity'>]><a xmlns:n='u:n'>");
  for (char* line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
    unsigned tag = next_random() % 50;
    end += sprintf(end, "<item%u id='%u' n:title=\"%.20s\">%s &amp; &e;", tag, next_random(), line,
                   line);
    end += sprintf(end, tag % 4 ? "<n:empty/></item%u>\n" : "<!-- caf\xc3\xa9 --></item%u>\n", tag);
  }
  return end + sprintf(end, "</a>") - document;
}

int main(int argc, char** argv) {
  size_t size = workload_size(argc, argv) * 20000;
  char* document = malloc(8 * size);
  size = make_document(document, make_text(size));
  for (int pass = 0; pass < 24; pass++) {
    XML_Parser parser = pass % 2 ? XML_ParserCreateNS(NULL, '|') : XML_ParserCreate(NULL);
    XML_SetHashSalt(parser, 1);
    XML_SetStartElementHandler(parser, on_start);
    XML_SetCharacterDataHandler(parser, on_text);
    REQUIRE(XML_Parse(parser, document, size, 1) == XML_STATUS_OK);
    XML_ParserFree(parser);
  }
  report("events", events, sum);
}
