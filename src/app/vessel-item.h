/* A vessel as an item of GTK's list models. */
#pragma once

#include "collection/vessel.h"

#define OST_TYPE_VESSEL_ITEM (ost_vessel_item_get_type())
G_DECLARE_FINAL_TYPE(OstVesselItem, ost_vessel_item, OST, VESSEL_ITEM, GObject)

OstVesselItem *ost_vessel_item_new(const OstVessel *vessel);
OstVessel *ost_vessel_item_get_vessel(OstVesselItem *self);

/* Whether every word of `text` starts a word of its name, class, inventory number or catalogue
 * row, whatever the case and accents. Empty text matches everything. */
gboolean ost_vessel_item_matches(OstVesselItem *self, const char *text);

/* Makes the store list these vessels. Items that would look the same are kept, so that views keep
 * their place and selection, and quietly take the new vessel. */
void ost_vessel_items_update(GListStore *store, const GPtrArray *vessels);

/* The position of the vessel with the same path in a list of items, or GTK_INVALID_LIST_POSITION.
 */
guint ost_vessel_items_find(GListModel *items, const OstVessel *vessel);

/* Whether two vessels, either of which may be NULL, are the same file. */
gboolean ost_same_file(const OstVessel *a, const OstVessel *b);

/* Whether they also have the same shape, unit and stance. */
gboolean ost_same_shape(const OstVessel *a, const OstVessel *b);
