#include "app/match/match-page.h"

GtkWidget *
ost_match_page_new(OstWorkspace *workspace)
{
  return adw_bin_new();
}
