/* The application: its style, its shortcuts, and the window that it opens. */
#pragma once

#include <adwaita.h>

#define OST_TYPE_APPLICATION (ost_application_get_type())
G_DECLARE_FINAL_TYPE(OstApplication, ost_application, OST, APPLICATION, AdwApplication)

OstApplication *ost_application_new(void);
