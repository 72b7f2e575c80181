/* A viewport's own copy of its layers. Once prepared it never changes, and any thread may read it.
 */
#pragma once

#include "app/viewport/model.h"
#include "views/render.h"

typedef struct {
  guint n_layers;
  OstLayer *layers; /* none is empty, and each has a pose */
  OstModel **models;
  guint *numbers;   /* the position that each had among the layers that were given */
  OstSphere sphere; /* around all the layers, once prepared */
} OstStage;

OstStage *ost_stage_new(const OstLayer *layers, guint n_layers);
OstStage *ost_stage_ref(const OstStage *stage);
void ost_stage_unref(OstStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstStage, ost_stage_unref)

/* Takes over the models of an earlier stage (may be NULL), and tells whether none is missing. */
gboolean ost_stage_inherit(OstStage *stage, const OstStage *earlier);

/* The least sphere about the middle of the layers' bounds; tighter than `sphere`, and slower. */
OstSphere ost_stage_enclose(const OstStage *stage);

/* Makes the missing models, which is slow. */
void ost_stage_prepare(OstStage *stage, const OstStage *earlier);
