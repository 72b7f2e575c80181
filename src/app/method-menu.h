/* A drop-down list of the retrieval methods, each with its summary. */
#pragma once

#include "methods/method.h"

#include <gtk/gtk.h>

/* Fills the list. Its positions are those of ost_methods(). */
void ost_method_menu_fill(GtkDropDown *menu);

const OstMethod *ost_method_menu_get(GtkDropDown *menu);
void ost_method_menu_set(GtkDropDown *menu, const OstMethod *method);
