#include "app/inspect/inspect-page.h"

GtkWidget *
ost_inspect_page_new(OstWorkspace *workspace)
{
  return adw_bin_new();
}
