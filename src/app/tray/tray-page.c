#include "app/tray/tray-page.h"

GtkWidget *
ost_tray_page_new(OstWorkspace *workspace)
{
  return adw_bin_new();
}
