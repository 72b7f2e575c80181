/* A piece seated on one of its matches, and how far it lies from that vessel's surface. */
#pragma once

#include "app/match/specimen.h"
#include "app/question.h"
#include "figures/style.h"

typedef struct {
  /* Given. */
  OstQuestion *question;
  OstHit hit;            /* its vessel is a reference; it gets a seat if it lacks one */
  OstSearcher *searcher; /* of a method that seats; needed only if the hit has no seat */

  /* Found. */
  OstSpecimen *vessel;
  OstPose pose;    /* from the piece to the scene in which the vessel stands */
  OstColour *heat; /* for each vertex of the piece; NULL without a seat */
  float range;     /* the deviation that the hottest colour stands for, in the vessel's units */
} OstSeating;

OstSeating *ost_seating_new(const OstQuestion *question, const OstHit *hit,
                            const OstSearcher *searcher);
void ost_seating_free(OstSeating *self);

/* The slow part, for any thread. */
gboolean ost_seating_find(OstSeating *self, const OstProgress *progress, GError **error);

/* The heat map's legend, with its lower right corner at (x, y). */
void ost_seating_draw_legend(const OstSeating *self, cairo_t *cr, double x, double y);

/* "98% fits · same size", or for a hit without a seat its distance. */
char *ost_hit_describe_fit(const OstHit *hit, OstUnit query_unit);

/* "±0.3 mm"; NULL without a seat. */
char *ost_hit_describe_residual(const OstHit *hit);
