/* Both shadows are blurred depth buffers. Hollows: Luft, Colditz and Deussen's unsharp masking of
 * depth. The ground: the layers seen from below, darker the nearer they come to it. */
#include "views/shade.h"

#define GROUND_CELLS 64
/* The depth map has this many cells to the reach of its blur. */
#define CELLS_PER_REACH 3

struct OstShade {
  int width, height;
  OstVec3 to_column, to_row; /* each is dotted with (x, y, 1) */
  float values[];
};

OstPose
ost_layer_pose(const OstLayer *layer, const OstPose *view)
{
  return layer->pose ? ost_pose_mul(view, layer->pose) : *view;
}

void
ost_layer_bounds(const OstLayer *layers, guint n_layers, const OstPose *view, OstVec3 *low,
                 OstVec3 *high)
{
  OstVec3 least = {INFINITY, INFINITY, INFINITY}, most = ost_scale(least, -1);

  for (guint l = 0; l < n_layers; l++) {
    OstPose pose = ost_layer_pose(&layers[l], view);

    for (guint i = 0; i < layers[l].mesh->n_vertices; i++) {
      OstVec3 p = ost_pose_apply(&pose, layers[l].mesh->positions[i]);

      least = (OstVec3){MIN(least.x, p.x), MIN(least.y, p.y), MIN(least.z, p.z)};
      most = (OstVec3){MAX(most.x, p.x), MAX(most.y, p.y), MAX(most.z, p.z)};
    }
  }
  *low = least.x <= most.x ? least : (OstVec3){};
  *high = least.x <= most.x ? most : (OstVec3){};
}

static OstShade *
shade_new(int width, int height)
{
  OstShade *shade = g_malloc0(sizeof *shade + sizeof(float) * width * height);

  shade->width = width;
  shade->height = height;
  return shade;
}

/* Each pass of the kernel (1 2 1) / 4 adds half a cell squared to the variance. */
static void
blur(OstShade *shade, int passes)
{
  int width = shade->width, height = shade->height;
  g_autofree float *padded = g_new0(float, (gsize)(width + 2) * (height + 2));

  for (int pass = 0; pass < passes; pass++) {
    for (int y = 0; y < height; y++) {
      const float *above = &shade->values[MAX(y - 1, 0) * width], *row = &shade->values[y * width];
      const float *below = &shade->values[MIN(y + 1, height - 1) * width];

      for (int x = 0; x < width; x++)
        padded[y * (width + 2) + x + 1] = above[x] + 2 * row[x] + below[x];
    }
    for (int y = 0; y < height; y++) {
      const float *row = &padded[y * (width + 2)];

      for (int x = 0; x < width; x++)
        shade->values[y * width + x] = (row[x] + 2 * row[x + 1] + row[x + 2]) / 16;
    }
  }
}

OstShade *
ost_shade_of_depth(const OstRaster *raster, float reach)
{
  int cell = (int)fminf(fmaxf(reach / CELLS_PER_REACH, 4), G_MAXINT16), step = 1 + cell / 8;
  int width = (int)raster->width / cell + 3, height = (int)raster->height / cell + 3;
  OstShade *sums = shade_new(width, height);
  g_autoptr(OstShade) counts = shade_new(width, height);

  for (guint y = 0; y < raster->height; y += step)
    for (guint x = 0; x < raster->width; x += step) {
      float depth = raster->depth[y * raster->width + x];

      if (depth != OST_RASTER_EMPTY) {
        guint at = (y / cell + 1) * width + x / cell + 1;

        sums->values[at] += depth;
        counts->values[at]++;
      }
    }
  blur(sums, 2 * CELLS_PER_REACH);
  blur(counts, 2 * CELLS_PER_REACH);
  for (int i = 0; i < width * height; i++)
    sums->values[i] = counts->values[i] > 0 ? sums->values[i] / counts->values[i] : 0;
  sums->to_column = (OstVec3){1.0F / cell, 0, 0.5F};
  sums->to_row = (OstVec3){0, 1.0F / cell, 0.5F};
  return sums;
}

OstShade *
ost_shade_of_ground(const OstLayer *layers, guint n_layers, const OstPose *view)
{
  /* A wide, faint shadow and a tight, dark one: how high their casters reach, as a share of the
   * layers' width, their darkness, and their blur. */
  static const struct {
    float reach, darkness;
    int passes;
  } shadows[] = {{0.9F, 0.24F, 16}, {0.07F, 0.5F, 4}};
  OstCamera camera = {{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
  g_autoptr(OstRaster) raster = NULL;
  OstPose from_below, unview = ost_pose_invert(view), to_map;
  OstShade *shade;
  OstVec3 low, high;
  OstMat3 m;

  if (view->rotation.z.z > -0.01F)
    return NULL;
  ost_layer_bounds(layers, n_layers, &OST_POSE_IDENTITY, &low, &high);
  camera.centre = (OstVec3){(low.x + high.x) / 2, (low.y + high.y) / 2, low.z};
  camera.radius = OST_SHADE_SPREAD * MAX(high.x - low.x, high.y - low.y) / 2;
  from_below = ost_camera_pose(&camera, GROUND_CELLS, GROUND_CELLS);
  raster = ost_raster_new(GROUND_CELLS, GROUND_CELLS, FALSE);
  for (guint l = 0; l < n_layers; l++) {
    OstPose pose = ost_layer_pose(&layers[l], &from_below);

    ost_raster_draw(raster, layers[l].mesh, &pose);
  }
  shade = shade_new(GROUND_CELLS, GROUND_CELLS);
  for (guint s = 0; s < G_N_ELEMENTS(shadows); s++) {
    float reach = shadows[s].reach * GROUND_CELLS / OST_SHADE_SPREAD;

    for (guint i = 0; i < GROUND_CELLS * GROUND_CELLS; i++) {
      float nearness = fmaxf(1 - raster->depth[i] / reach, 0);

      shade->values[i] += shadows[s].darkness * nearness * nearness;
    }
    blur(shade, shadows[s].passes);
  }

  /* A pixel's ray meets the ground where its third coordinate in the map is 0. */
  to_map = ost_pose_mul(&from_below, &unview);
  m = to_map.rotation;
  m.x = (OstVec3){to_map.scale * m.x.x, to_map.scale * m.x.y, to_map.translation.x - 0.5F};
  m.y = (OstVec3){to_map.scale * m.y.x, to_map.scale * m.y.y, to_map.translation.y - 0.5F};
  m.z = (OstVec3){to_map.scale * m.z.x, to_map.scale * m.z.y, to_map.translation.z};
  shade->to_column = ost_add_scaled(m.x, m.z, -to_map.rotation.x.z / to_map.rotation.z.z);
  shade->to_row = ost_add_scaled(m.y, m.z, -to_map.rotation.y.z / to_map.rotation.z.z);
  return shade;
}

float
ost_shade_at(const OstShade *shade, float x, float y)
{
  float u = ost_dot(shade->to_column, (OstVec3){x, y, 1});
  float v = ost_dot(shade->to_row, (OstVec3){x, y, 1});
  const float *top, *bottom;

  if (!(u >= 0 && v >= 0 && u < shade->width - 1 && v < shade->height - 1))
    return 0;
  top = &shade->values[(int)v * shade->width + (int)u];
  bottom = top + shade->width;
  u -= (int)u;
  v -= (int)v;
  return (top[0] + u * (top[1] - top[0])) * (1 - v) + (bottom[0] + u * (bottom[1] - bottom[0])) * v;
}
