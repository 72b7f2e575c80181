#include "app/help.h"

void
ost_help_open(GtkWindow *window, const char *topic)
{
}

void
ost_help_show_shortcuts(GtkWindow *window)
{
}
