#include "app/evaluate/evaluate-page.h"

GtkWidget *
ost_evaluate_page_new(OstWorkspace *workspace)
{
  return adw_bin_new();
}
