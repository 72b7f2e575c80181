/* Stands in for content that is not there yet, or cannot be, and says why. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

#define OST_TYPE_WAITING (ost_waiting_get_type())
G_DECLARE_FINAL_TYPE(OstWaiting, ost_waiting, OST, WAITING, AdwBin)

/* With a spinner. `description` is plain text, and may be NULL. */
void ost_waiting_show_work(OstWaiting *self, const char *title, const char *description);
void ost_waiting_show_failure(OstWaiting *self, const char *title, const char *description);

/* For a method whose searcher is not ready. */
void ost_waiting_show_index(OstWaiting *self, OstWorkspace *workspace, const OstMethod *method);
