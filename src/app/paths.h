/* Finding what belongs to the program while it runs from the build tree. */
#pragma once

#include <glib.h>

/* The path of a file, given from the program's own folder; NULL if there is no such file. */
char *ost_path_beside_program(const char *relative);
