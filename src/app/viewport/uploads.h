/* The models and textures that GL holds. Its context must be current for every call. */
#pragma once

#include "app/viewport/stage.h"

#include <epoxy/gl.h>

enum {
  OST_ATTRIBUTE_POSITION,
  OST_ATTRIBUTE_NORMAL,
  OST_ATTRIBUTE_UV,
  OST_ATTRIBUTE_COLOUR,
};

typedef struct OstUploads OstUploads;

OstUploads *ost_uploads_new(void);
void ost_uploads_free(OstUploads *self);

/* Sets the attributes and the indices. `colours`, per vertex, replace the model's unless NULL. */
void ost_uploads_bind_model(OstUploads *self, const OstModel *model, const OstColour *colours);
void ost_uploads_bind_texture(OstUploads *self, GdkPixbuf *image);

/* Deletes whatever the stage does not use. */
void ost_uploads_keep_only(OstUploads *self, const OstStage *stage);
