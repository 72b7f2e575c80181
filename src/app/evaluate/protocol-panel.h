/* The Evaluate page's settings: which methods, and which queries. They are remembered. */
#pragma once

#include "evaluation/protocol.h"

#include <adwaita.h>

#define OST_TYPE_PROTOCOL_PANEL (ost_protocol_panel_get_type())
G_DECLARE_FINAL_TYPE(OstProtocolPanel, ost_protocol_panel, OST, PROTOCOL_PANEL, GtkBox)

/* Offers these classes to be ignored. Those already chosen stay so. */
void ost_protocol_panel_set_classes(OstProtocolPanel *self, char *const *classes);

/* Free it with ost_protocol_clear(). */
OstProtocol ost_protocol_panel_get_protocol(OstProtocolPanel *self);

/* Frees the strings of a protocol that the panel gave. */
void ost_protocol_clear(OstProtocol *protocol);

/* The chosen OstMethods, in the order of their table. */
GPtrArray *ost_protocol_panel_get_methods(OstProtocolPanel *self);
