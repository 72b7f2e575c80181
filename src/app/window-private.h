/* The window's insides, for the files that make it up. */
#pragma once

#include "app/window.h"

struct _OstWindow {
  AdwApplicationWindow parent;
  OstWorkspace *workspace;
  OstWorker *fragment_opener;
  guint n_sample_sherds; /* how many have been tried */

  AdwToastOverlay *toasts;
  GtkStack *states;
  AdwViewStack *pages;
  AdwViewSwitcherTitle *switcher;
  AdwStatusPage *welcome, *failure, *empty;
  GtkWidget *activity, *recent_box;
  GtkListBox *recent_list;
  GMenu *recent_menu;
  GtkDropDown *methods;
};

/* Adds the actions that open things, the drop target and the recent collections. */
void ost_window_init_opening(OstWindow *self);
