/* A mesh made ready for drawing. It never changes, and any thread may make or use one. */
#pragma once

#include "views/skin.h"

typedef struct {
  OstVec3 position, normal;
  float uv[2];
  OstColour colour;
} OstCorner;

/* Triangles are sorted into batches: the plain ones, the caps, then those of each texture. */
enum {
  OST_BATCH_PLAIN,
  OST_BATCH_CAPS,
  OST_BATCH_TEXTURED,
};

typedef struct {
  OstMesh *mesh;
  OstSkin *skin;
  OstSphere sphere;

  /* A vertex stands here once for each different normal and texture position that it has. */
  guint n_corners;
  OstCorner *corners;
  guint32 *vertex_of; /* for each corner */
  guint32 *indices;   /* three corners for each triangle */
  guint n_batches;
  guint *batch_starts; /* in triangles; one more than there are batches */
} OstModel;

/* `kin`, which may be NULL, is a model whose decoded textures may serve this one too. */
OstModel *ost_model_new(const OstMesh *mesh, const OstModel *kin);
OstModel *ost_model_ref(const OstModel *model);
void ost_model_unref(OstModel *model);

/* Whether the two meshes have the very same images, as a vessel and a piece of it do. */
gboolean ost_meshes_share_textures(const OstMesh *a, const OstMesh *b);
