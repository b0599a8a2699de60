int logged;

void log(const char *message) { logged += message[0] != 0; }
