#include "app/viewport/stage.h"

#include "views/shade.h"

OstStage *
ost_stage_new(const OstLayer *layers, guint n_layers)
{
  OstStage *self = g_atomic_rc_box_new0(OstStage);

  self->layers = g_new(OstLayer, n_layers);
  self->models = g_new0(OstModel *, n_layers);
  self->numbers = g_new(guint, n_layers);
  for (guint i = 0; i < n_layers; i++) {
    OstLayer layer = layers[i];

    if (!layer.mesh || layer.mesh->n_vertices == 0)
      continue;
    layer.mesh = ost_mesh_ref(layer.mesh);
    layer.pose = g_memdup2(layer.pose ? layer.pose : &OST_POSE_IDENTITY, sizeof(OstPose));
    layer.colours = g_memdup2(layer.colours, layer.mesh->n_vertices * sizeof(OstColour));
    self->numbers[self->n_layers] = i;
    self->layers[self->n_layers++] = layer;
  }
  return self;
}

OstStage *
ost_stage_ref(const OstStage *stage)
{
  return g_atomic_rc_box_acquire((OstStage *)stage);
}

static void
clear(gpointer data)
{
  OstStage *self = data;

  for (guint i = 0; i < self->n_layers; i++) {
    ost_mesh_unref((OstMesh *)self->layers[i].mesh);
    g_free((gpointer)self->layers[i].pose);
    g_free((gpointer)self->layers[i].colours);
    g_clear_pointer(&self->models[i], ost_model_unref);
  }
  g_free(self->layers);
  g_free(self->models);
  g_free(self->numbers);
}

void
ost_stage_unref(OstStage *stage)
{
  g_atomic_rc_box_release_full(stage, clear);
}

/* The model of this very mesh, or for `kin` of one with the same textures. */
static OstModel *
find_model(const OstStage *self, const OstMesh *mesh, gboolean kin)
{
  for (guint i = 0; self && i < self->n_layers; i++)
    if (self->models[i] && (kin ? ost_meshes_share_textures(self->models[i]->mesh, mesh)
                                : self->models[i]->mesh == mesh))
      return self->models[i];
  return NULL;
}

gboolean
ost_stage_inherit(OstStage *stage, const OstStage *earlier)
{
  gboolean complete = TRUE;

  for (guint i = 0; i < stage->n_layers; i++) {
    const OstModel *model = find_model(earlier, stage->layers[i].mesh, FALSE);

    if (model && !stage->models[i])
      stage->models[i] = ost_model_ref(model);
    complete &= stage->models[i] != NULL;
  }
  return complete;
}

/* The least sphere that holds both. */
static OstSphere
join(OstSphere a, OstSphere b)
{
  float apart = ost_distance(a.centre, b.centre), radius = (apart + a.radius + b.radius) / 2;

  if (radius <= MAX(a.radius, b.radius))
    return a.radius > b.radius ? a : b;
  return (OstSphere){ost_lerp(a.centre, b.centre, (radius - a.radius) / apart), radius};
}

void
ost_stage_prepare(OstStage *stage, const OstStage *earlier)
{
  for (guint i = 0; i < stage->n_layers; i++) {
    OstLayer *layer = &stage->layers[i];
    const OstModel *twin = find_model(stage, layer->mesh, FALSE);
    const OstModel *kin = find_model(stage, layer->mesh, TRUE);
    OstSphere sphere;

    if (!stage->models[i])
      stage->models[i] =
          twin ? ost_model_ref(twin)
               : ost_model_new(layer->mesh, kin ? kin : find_model(earlier, layer->mesh, TRUE));
    layer->skin = stage->models[i]->skin;
    sphere = (OstSphere){ost_pose_apply(layer->pose, stage->models[i]->sphere.centre),
                         layer->pose->scale * stage->models[i]->sphere.radius};
    stage->sphere = i > 0 ? join(stage->sphere, sphere) : sphere;
  }
  if (!(stage->sphere.radius > 0))
    stage->sphere.radius = 1;
}

OstSphere
ost_stage_enclose(const OstStage *stage)
{
  OstSphere sphere = {};
  OstVec3 low, high;

  ost_layer_bounds(stage->layers, stage->n_layers, &OST_POSE_IDENTITY, &low, &high);
  sphere.centre = ost_lerp(low, high, 0.5F);
  for (const OstLayer *layer = stage->layers; layer < stage->layers + stage->n_layers; layer++)
    for (guint i = 0; i < layer->mesh->n_vertices; i++) {
      float distance =
          ost_distance(sphere.centre, ost_pose_apply(layer->pose, layer->mesh->positions[i]));

      sphere.radius = MAX(sphere.radius, distance);
    }
  return sphere.radius > 0 ? sphere : stage->sphere;
}
