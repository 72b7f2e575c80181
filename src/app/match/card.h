/* One row of a ranking: the vessel with the piece lit in place, its class and its fit. */
#pragma once

#include "app/question.h"

#include <gtk/gtk.h>

#define OST_TYPE_CARD (ost_card_get_type())
G_DECLARE_FINAL_TYPE(OstCard, ost_card, OST, CARD, GtkListBoxRow)

/* Shows the text and the plain vessel; a picture of the same vessel stays as it is. */
void ost_card_show(OstCard *self, const OstQuestion *question, const OstHit *hit, guint rank);

/* Lights the piece on it, which takes a rendering. A search seats only its first hits, so a later
 * one is seated now by the `searcher` that found it, if its method seats. */
void ost_card_light(OstCard *self, const OstQuestion *question, const OstSearcher *searcher,
                    const OstHit *hit);
