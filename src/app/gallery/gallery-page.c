#include "app/gallery/gallery-page.h"

GtkWidget *
ost_gallery_page_new(OstWorkspace *workspace)
{
  return adw_bin_new();
}
