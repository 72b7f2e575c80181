/* A search together with what it was made from. It never changes, and any thread may use it. */
#pragma once

#include "collection/searcher.h"

typedef struct {
  OstSearch search;   /* all that it points to belongs to the question */
  OstVessel *subject; /* the fragment's file, or the vessel that the piece was cut from */
  gboolean is_cut;    /* the mesh is a piece of the subject, in the subject's coordinates */
} OstQuestion;

OstQuestion *ost_question_new(const OstSearch *search, const OstVessel *subject, gboolean is_cut);
OstQuestion *ost_question_ref(const OstQuestion *question);
void ost_question_unref(OstQuestion *question);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstQuestion, ost_question_unref)

/* Seats the piece on the hit's vessel alone, with a searcher whose method seats. The hit stays as
 * it is if that finds nothing. Fails only when cancelled. */
gboolean ost_question_seat(const OstQuestion *question, const OstSearcher *searcher, OstHit *hit,
                           const OstProgress *progress, GError **error);
