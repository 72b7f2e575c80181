/* Each vertex goes to (azimuth x greatest radius, height above the wall, distance up the wall), the
 * wall being a smoothed copy of the outer profile. The flattened mesh keeps all the relief that the
 * smoothing took out, and is rendered from the front like any other. */
#include "figures/rollout.h"

#include "base/error.h"
#include "base/i18n.h"
#include "mesh/measure-text.h"
#include "views/render.h"

#define N_STATIONS 128
#define N_SMOOTHINGS 24
#define PICTURE_SIDE 2600
/* Relief is deepened by this factor before it is lit, so that shallow incisions show. */
#define RELIEF_GAIN 2.2F
/* Nearer to the axis than this share of the greatest radius, a base is stretched past use. */
#define LEAST_RADIUS 0.3F

typedef struct {
  OstProfileRay stations[N_STATIONS];
  float along[N_STATIONS]; /* the distance of each up the wall */
  float radius;
} Wall;

static Wall
smooth_wall(const OstProfile *section)
{
  g_autoptr(OstProfile) outer = ost_profile_outer(section);
  OstProfileRay *s;
  Wall wall = {};

  for (guint i = 0; i < outer->n_points; i++) {
    outer->points[i].flags = 0;
    wall.radius = MAX(wall.radius, outer->points[i].r);
  }
  s = wall.stations;
  for (guint i = 0; i < N_STATIONS; i++)
    s[i] = ost_profile_at(outer, (i + 0.5F) / N_STATIONS);
  for (guint pass = 0; pass < N_SMOOTHINGS; pass++) {
    OstProfileRay before = s[0];

    for (guint i = 1; i + 1 < N_STATIONS; i++) {
      OstProfileRay own = s[i];

      s[i] =
          (OstProfileRay){(before.r + own.r + s[i + 1].r) / 3, (before.z + own.z + s[i + 1].z) / 3};
      before = own;
    }
  }
  for (guint i = 0; i < N_STATIONS; i++) {
    OstProfileRay a = s[i ? i - 1 : 0], b = s[MIN(i + 1, N_STATIONS - 1)];
    OstVec3 normal = ost_normalise((OstVec3){b.z - a.z, a.r - b.r});

    s[i].nr = normal.x;
    s[i].nz = normal.y;
    wall.along[i] = i ? wall.along[i - 1] + hypotf(s[i].r - a.r, s[i].z - a.z) : 0;
  }
  return wall;
}

/* A point as one station sees it: ahead of it in z, and above the wall in -y. */
static OstVec3
seen_from(const Wall *wall, guint i, float r, float z)
{
  OstProfileRay s = wall->stations[i];

  return (OstVec3){0, (s.r - r) * s.nr + (s.z - z) * s.nz, (z - s.z) * s.nr - (r - s.r) * s.nz};
}

/* Blends the two stations between whose normals the point lies, so that the map has no steps. */
static OstVec3
flatten(const Wall *wall, OstVec3 p)
{
  float r = sqrtf(p.x * p.x + p.y * p.y), least = INFINITY;
  guint near = 0, other;
  OstVec3 flat, from_other;

  for (guint i = 0; i < N_STATIONS; i++) {
    float dr = wall->stations[i].r - r, dz = wall->stations[i].z - p.z;

    if (dr * dr + dz * dz < least) {
      least = dr * dr + dz * dz;
      near = i;
    }
  }
  flat = seen_from(wall, near, r, p.z);
  other = flat.z > 0 ? MIN(near + 1, N_STATIONS - 1) : MAX(near, 1) - 1;
  from_other = seen_from(wall, other, r, p.z);
  if (flat.z * from_other.z < 0) {
    float share = flat.z / (flat.z - from_other.z);

    flat = ost_lerp(flat, from_other, share);
    flat.z = share * (wall->along[other] - wall->along[near]);
  }
  return (OstVec3){wall->radius * atan2f(p.x, -p.y), RELIEF_GAIN * flat.y,
                   flat.z + wall->along[near]};
}

static gboolean
crosses_seam(const OstMesh *flat, guint triangle, float radius)
{
  const guint32 *v = flat->triangles[triangle].v;
  float a = flat->positions[v[0]].x, b = flat->positions[v[1]].x, c = flat->positions[v[2]].x;

  return MAX(a, MAX(b, c)) - MIN(a, MIN(b, c)) > OST_PI * radius;
}

/* A triangle across the seam becomes two, one at each edge, with vertices of their own. */
static void
open_seam(OstMesh *flat, float radius)
{
  guint n = flat->n_triangles, n_crossing = 0;

  for (guint t = 0; t < n; t++)
    n_crossing += crosses_seam(flat, t, radius);
  flat->positions = g_renew(OstVec3, flat->positions, flat->n_vertices + 6 * n_crossing);
  flat->triangles = g_renew(OstTriangle, flat->triangles, n + n_crossing);
  if (flat->colours)
    flat->colours = g_renew(OstColour, flat->colours, flat->n_vertices + 6 * n_crossing);
  if (flat->texturing)
    flat->texturing = g_renew(OstTexturing, flat->texturing, n + n_crossing);
  for (guint t = 0; t < n; t++) {
    OstTriangle old = flat->triangles[t];

    if (!crosses_seam(flat, t, radius))
      continue;
    if (flat->texturing)
      flat->texturing[flat->n_triangles] = flat->texturing[t];
    for (guint k = 0; k < 6; k++) {
      guint v = flat->n_vertices++;
      float edge = k < 3 ? 1 : -1;

      flat->positions[v] = flat->positions[old.v[k % 3]];
      if (flat->positions[v].x * edge < 0)
        flat->positions[v].x += edge * OST_TAU * radius;
      if (flat->colours)
        flat->colours[v] = flat->colours[old.v[k % 3]];
      flat->triangles[k < 3 ? t : flat->n_triangles].v[k % 3] = v;
    }
    flat->n_triangles++;
  }
}

static cairo_surface_t *
render_flat(const OstMesh *flat, OstVec3 low, OstVec3 high, gboolean in_colour)
{
  float pixel = MAX(high.x - low.x, high.z - low.z) / PICTURE_SIDE;
  OstLayer layer = {flat, NULL, in_colour ? OST_LOOK_NATURAL : OST_LOOK_CLAY, {250, 252, 255, 255}};
  OstScene scene = {{ost_camera_orbit(0, 0), ost_lerp(low, high, 0.5F)},
                    fmaxf((high.x - low.x) / pixel, 1),
                    fmaxf((high.z - low.z) / pixel, 1),
                    .light = in_colour ? (OstVec3){-1, 1, 3} : (OstVec3){-1, 1, 1}};

  scene.camera.radius = pixel * MIN(scene.width, scene.height) / 2;
  return ost_render(&scene, &layer, 1);
}

OstSheet *
ost_rollout(const OstMesh *scan, const OstMeasures *measures, gboolean in_colour, double ratio,
            const char *title, GError **error)
{
  static const OstPen pen = {"rollout"};
  g_autofree char *notes = ost_unit_note(measures->unit);
  g_autoptr(OstMesh) flat = NULL;
  OstVec3 low, high;
  OstSheet *sheet;
  Wall wall;

  if (!measures->has_axis || measures->profile->n_points == 0) {
    ost_fail(error, OST_ERROR_BAD_INPUT, _("“%s” does not fix an axis to be rolled out about"),
             title);
    return NULL;
  }
  if (in_colour && !scan->colours && !(scan->textures && scan->textures->len > 0)) {
    ost_fail(error, OST_ERROR_BAD_INPUT, _("“%s” has no colours to roll out"), title);
    return NULL;
  }
  wall = smooth_wall(measures->profile);
  flat = ost_mesh_copy(scan);
  flat->n_triangles -= flat->n_caps;
  flat->n_caps = 0;
  g_clear_pointer(&flat->normals, g_free);
  for (guint i = 0; i < flat->n_vertices; i++)
    flat->positions[i] = flatten(&wall, ost_pose_apply(&measures->stance, flat->positions[i]));
  ost_mesh_bounds(flat, &low, &high);
  open_seam(flat, wall.radius);
  if (measures->is_whole) {
    guint first = 0;

    while (first + 1 < N_STATIONS && wall.stations[first].r < LEAST_RADIUS * wall.radius)
      first++;
    low = (OstVec3){-OST_PI * wall.radius, 0, wall.along[first]};
    high = (OstVec3){OST_PI * wall.radius, 0, wall.along[N_STATIONS - 1]};
  }
  sheet = ost_sheet_new(measures->unit, measures->unit.metres > 0 ? ratio : 0, high.x - low.x,
                        high.z - low.z);
  ost_sheet_add(sheet, (OstStroke){&pen, .picture = render_flat(flat, low, high, in_colour),
                                   .place = {0, 0, sheet->width, sheet->height}});
  ost_sheet_add_caption(sheet, title,
                        (const char *[]){_("Rollout of the outer surface. The scale holds up the "
                                           "wall, and across it at the greatest diameter."),
                                         notes, NULL});
  return sheet;
}
