/* Translation: include this for _(), N_(), C_() and g_dngettext(GETTEXT_PACKAGE, ...). */
#pragma once

#include "config.h"

#include <glib/gi18n-lib.h>
