/* Deferred shading. Solid layers go into one raster of triangle ids and ghosts into another, at
 * twice the picture's resolution. Each pixel is the mean of its four samples, of which those that
 * lie on one smooth surface are shaded only once. */
#include "views/render.h"

#include "base/parallel.h"
#include "views/shade.h"

/* As shares of the layers' diagonal: how far a piece is drawn in front of its true place, and the
 * width and the depth of the hollows that are darkened. */
#define PIECE_LEAD 0.014F
#define HOLLOW_WIDTH 0.07F
#define HOLLOW_DEPTH 0.12F
/* Samples of one pixel lie on one surface if their depths differ by fewer samples than this. */
#define SAME_SURFACE 2.5F
/* The ground's shadow fades out within this share of the picture from its edge. */
#define SHADOW_FADE 0.09F
#define ROWS_PER_TASK 64

typedef struct {
  const OstLayer *layer;
  OstPose pose; /* to the rasters' pixel coordinates */
  guint32 first_id;
  const OstSkin *skin;
  OstSkin *own_skin;
  OstVec3 colour;
} Part;

typedef struct {
  Part *parts;
  guint n_parts, samples; /* along each side of a pixel */
  OstRaster *solids, *ghosts;
  OstShade *hollows, *ground;
  float hollow_depth;
  OstVec3 light, halfway; /* in pixel coordinates */
  cairo_surface_t *image;
} Render;

/* Red, green and blue from 0 to 255, multiplied by alpha; then alpha, from 0 to 255. */
typedef float Paint __attribute__((vector_size(4 * sizeof(float))));

/* What one sample sees. */
typedef struct {
  OstVec3 normal; /* in pixel coordinates, towards the eye */
  OstVec3 colour;
} Spot;

static OstVec3
to_vector(OstColour colour)
{
  return (OstVec3){colour.r, colour.g, colour.b};
}

static OstVec3
blend(OstVec3 a, OstVec3 b, OstVec3 c, OstVec3 weights)
{
  return ost_add_scaled(ost_add_scaled(ost_scale(a, weights.x), b, weights.y), c, weights.z);
}

/* The weights of the triangle's corners at (x, y). */
static OstVec3
corner_weights(const Part *part, guint triangle, float x, float y)
{
  const OstMesh *mesh = part->layer->mesh;
  OstVec3 p[3], w;
  float sum;

  for (guint k = 0; k < 3; k++)
    p[k] = ost_pose_apply(&part->pose, mesh->positions[mesh->triangles[triangle].v[k]]);
  w = ost_cross((OstVec3){p[0].x - x, p[1].x - x, p[2].x - x},
                (OstVec3){p[0].y - y, p[1].y - y, p[2].y - y});
  w = (OstVec3){fabsf(w.x), fabsf(w.y), fabsf(w.z)};
  sum = w.x + w.y + w.z;
  return sum > 1e-12F && sum < INFINITY ? ost_scale(w, 1 / sum) : (OstVec3){1, 0, 0};
}

/* Bilinear, and repeating beyond 0 to 1. */
static OstVec3
texel(const GdkPixbuf *texture, float u, float v)
{
  int width = gdk_pixbuf_get_width(texture), height = gdk_pixbuf_get_height(texture);
  float x = fminf(fmaxf((u - floorf(u)) * width - 0.5F, 0), width - 1);
  float y = fminf(fmaxf((ceilf(v) - v) * height - 0.5F, 0), height - 1);
  OstVec3 near[4];

  for (int k = 0; k < 4; k++) {
    const guint8 *p = gdk_pixbuf_read_pixels(texture) +
                      MIN((int)y + k / 2, height - 1) * gdk_pixbuf_get_rowstride(texture) +
                      MIN((int)x + k % 2, width - 1) * gdk_pixbuf_get_n_channels(texture);

    near[k] = (OstVec3){p[0], p[1], p[2]};
  }
  return ost_lerp(ost_lerp(near[0], near[1], x - (int)x), ost_lerp(near[2], near[3], x - (int)x),
                  y - (int)y);
}

static Spot
look_at(const Part *part, guint id, float x, float y)
{
  const OstLayer *layer = part->layer;
  const OstMesh *mesh = layer->mesh;
  gboolean natural = layer->look == OST_LOOK_NATURAL && !layer->colours;
  const OstColour *colours = natural ? mesh->colours : layer->colours;
  const OstVec3 *normals = part->skin->normals;
  Spot spot = {.colour = part->colour};

  if (mesh->n_triangles == 0) {
    spot.normal = normals[id];
    if (colours)
      spot.colour = to_vector(colours[id]);
  } else {
    const guint32 *v = mesh->triangles[id].v;
    const OstTexturing *map = natural && mesh->texturing ? &mesh->texturing[id] : NULL;
    OstVec3 w = corner_weights(part, id, x, y);

    spot.normal = blend(normals[3 * id], normals[3 * id + 1], normals[3 * id + 2], w);
    if (id >= mesh->n_triangles - mesh->n_caps)
      spot.colour =
          layer->look <= OST_LOOK_CLAY ? to_vector(OST_COLOUR_CAP) : ost_scale(spot.colour, 0.75F);
    else if (map && (guint)map->texture < part->skin->n_textures &&
             part->skin->textures[map->texture])
      spot.colour = texel(part->skin->textures[map->texture],
                          ost_dot(w, (OstVec3){map->uv[0][0], map->uv[1][0], map->uv[2][0]}),
                          ost_dot(w, (OstVec3){map->uv[0][1], map->uv[1][1], map->uv[2][1]}));
    else if (colours)
      spot.colour =
          blend(to_vector(colours[v[0]]), to_vector(colours[v[1]]), to_vector(colours[v[2]]), w);
  }
  spot.normal = ost_normalise(ost_mat3_apply(part->pose.rotation, spot.normal));
  if (spot.normal.z > 0)
    spot.normal = ost_scale(spot.normal, -1);
  return spot;
}

/* A warm key light that wraps a little past the edge of the shadow, a cool fill from the other
 * side, light from the sky, and a broad sheen. Light adds linearly; its root is what is seen. */
static Paint
illuminate(const Render *render, Spot spot, float openness)
{
  const Paint warm = {0.98F, 0.95F, 0.89F}, cool = {0.15F, 0.17F, 0.21F};
  OstVec3 n = spot.normal;
  float key = MAX(ost_dot(n, render->light) + 0.12F, 0) / 1.12F;
  float fill = MAX(0.85F * n.x + 0.3F * n.y - 0.3F * n.z, 0), sky = 0.15F - 0.06F * n.y;
  float sheen = MAX(ost_dot(n, render->halfway), 0);
  Paint light = (warm * key * (0.35F + 0.65F * key) + cool * fill + sky) * openness, paint;

  for (guint i = 0; i < 4; i++)
    sheen *= sheen;
  paint = (Paint){spot.colour.x, spot.colour.y, spot.colour.z};
  paint = paint * paint * light + 0.055F * 255 * 255 * sheen * openness;
  for (guint c = 0; c < 4; c++)
    paint[c] = sqrtf(MIN(paint[c], 255 * 255));
  paint[3] = 255;
  return paint;
}

static Paint
shade(const Render *render, const OstRaster *raster, guint x, guint y)
{
  guint at = y * raster->width + x;
  const Part *part = &render->parts[render->n_parts - 1];
  float sunk, edge;
  Spot spot;

  while (part->first_id > raster->ids[at])
    part--;
  spot = look_at(part, raster->ids[at] - part->first_id, x + 0.5F, y + 0.5F);
  if (raster == render->ghosts) {
    edge = 1 + spot.normal.z;
    return illuminate(render, spot, 1) * (0.2F + 0.45F * edge * edge);
  }
  sunk = MAX(raster->depth[at] - ost_shade_at(render->hollows, x, y), 0) / render->hollow_depth;
  return illuminate(render, spot, 0.3F + 0.7F / (1 + sunk * sunk));
}

/* The mean over a pixel's samples of what `raster` shows in front of `behind`, if that is given. */
static Paint
resolve(const Render *render, const OstRaster *raster, const OstRaster *behind, guint x, guint y)
{
  Paint sum = {}, last = {};
  float last_depth = -INFINITY;

  for (guint j = y * render->samples; j < (y + 1) * render->samples; j++)
    for (guint i = x * render->samples; i < (x + 1) * render->samples; i++) {
      guint at = j * raster->width + i;

      if (raster->depth[at] >= (behind ? behind->depth[at] - 1 : OST_RASTER_EMPTY))
        continue;
      if (fabsf(raster->depth[at] - last_depth) > SAME_SURFACE) {
        last = shade(render, raster, i, j);
        last_depth = raster->depth[at];
      }
      sum += last;
    }
  return sum / (float)(render->samples * render->samples);
}

static void
paint_rows(guint task, gpointer data)
{
  const Render *render = data;
  guint width = cairo_image_surface_get_width(render->image);
  guint height = cairo_image_surface_get_height(render->image);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(render->image);

  for (guint y = task * ROWS_PER_TASK; y < MIN((task + 1) * ROWS_PER_TASK, height); y++)
    for (guint x = 0; x < width; x++) {
      Paint paint = resolve(render, render->solids, NULL, x, y);

      float inset =
          MIN(MIN(x, width - 1 - x), MIN(y, height - 1 - y)) / (SHADOW_FADE * MIN(width, height));

      if (render->ground && paint[3] < 255)
        paint[3] += (255 - paint[3]) * MIN(inset, 1) *
                    ost_shade_at(render->ground, (x + 0.5F) * render->samples,
                                 (y + 0.5F) * render->samples);
      if (render->ghosts) {
        Paint ghost = resolve(render, render->ghosts, render->solids, x, y);

        paint = ghost + paint * (1 - ghost[3] / 255);
      }
      paint += 0.5F;
      pixels[y * width + x] = (guint32)(int)paint[3] << 24 | (guint32)(int)paint[0] << 16 |
                              (guint32)(int)paint[1] << 8 | (guint32)(int)paint[2];
    }
}

static void
draw_layer(Render *render, const OstLayer *layer, const OstPose *view, float size, guint32 first_id)
{
  const OstColour standard[] = {[OST_LOOK_NATURAL] = OST_COLOUR_CLAY,
                                [OST_LOOK_CLAY] = OST_COLOUR_CLAY,
                                [OST_LOOK_PIECE] = OST_COLOUR_PIECE,
                                [OST_LOOK_MUTED] = OST_COLOUR_MUTED,
                                [OST_LOOK_GHOST] = OST_COLOUR_MUTED};
  Part *part = &render->parts[render->n_parts++];
  OstRaster *raster = render->solids;
  OstMesh with_normals = *layer->mesh;

  *part = (Part){layer, ost_layer_pose(layer, view), first_id, layer->skin};
  part->colour = to_vector(layer->tint.a ? layer->tint : standard[layer->look]);
  if (!part->skin)
    part->skin = part->own_skin = ost_skin_new(layer->mesh, layer->look == OST_LOOK_NATURAL);
  if (layer->look == OST_LOOK_PIECE)
    part->pose.translation.z -= PIECE_LEAD * size;
  if (layer->look == OST_LOOK_GHOST) {
    if (!render->ghosts)
      render->ghosts = ost_raster_new(raster->width, raster->height, TRUE);
    raster = render->ghosts;
  }
  with_normals.normals = part->skin->normals;
  raster->first_id = first_id;
  ost_raster_draw(raster, &with_normals, &part->pose);
}

cairo_surface_t *
ost_render(const OstScene *scene, const OstLayer *layers, guint n_layers)
{
  guint samples = scene->draft ? 1 : 2;
  OstPose view = ost_camera_pose(&scene->camera, samples * scene->width, samples * scene->height);
  g_autofree Part *parts = g_new(Part, n_layers);
  Render render = {parts, 0, samples};
  OstVec3 low, high, light = ost_length(scene->light) > 0 ? scene->light : (OstVec3){-5, 5, 7};
  guint32 first_id = 0;
  float size;

  render.image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, scene->width, scene->height);
  render.solids = ost_raster_new(samples * scene->width, samples * scene->height, TRUE);
  render.light = ost_normalise((OstVec3){light.x, -light.y, -light.z});
  render.halfway = ost_normalise(ost_add(render.light, (OstVec3){0, 0, -1}));
  ost_layer_bounds(layers, n_layers, &OST_POSE_IDENTITY, &low, &high);
  size = fmaxf(view.scale * ost_distance(low, high), 1);
  for (guint l = 0; l < n_layers; l++) {
    draw_layer(&render, &layers[l], &view, size, first_id);
    first_id += MAX(layers[l].mesh->n_triangles, layers[l].mesh->n_vertices);
  }
  render.hollows = ost_shade_of_depth(render.solids, HOLLOW_WIDTH * size);
  render.hollow_depth = HOLLOW_DEPTH * size;
  render.ground = scene->shadow ? ost_shade_of_ground(layers, n_layers, &view) : NULL;

  cairo_surface_flush(render.image);
  ost_parallel_for((scene->height + ROWS_PER_TASK - 1) / ROWS_PER_TASK, paint_rows, &render);
  cairo_surface_mark_dirty(render.image);

  for (guint l = 0; l < n_layers; l++)
    ost_skin_free(parts[l].own_skin);
  ost_raster_free(render.solids);
  ost_raster_free(render.ghosts);
  g_free(render.hollows);
  g_free(render.ground);
  return render.image;
}
