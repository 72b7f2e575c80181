/* A triangle that a half-plane crosses gives a step between two of its edges. Steps that share an
 * edge are chained into lines, and the longest line takes in those that end near its own ends: the
 * rest of a face beyond a hole, or the other face beyond an open break. */
#include "base/parallel.h"
#include "base/sort.h"
#include "mesh/profile.h"

/* As shares of a line's length. */
#define WIDEST_GAP 0.2F
#define THICKEST_WALL 0.14F
#define THICKEST_LOOP 0.22F
#define TOLERANCE 1e-4F
/* A line is a wall if at least this share of it has another face opposite; a loop needs half as
 * much. */
#define WALLED_SHARE 0.6F
#define N_GAUGES 48
/* A cloud's section has a point for this many of the cloud's mean spacings. */
#define CLOUD_STEP 1.5F
#define CLOUD_GAP 6 /* in those steps */
#define MOST_CLOUD_POINTS 4000
#define NONE G_MAXUINT

typedef struct {
  const OstMesh *mesh;
  OstVec3 *positions; /* standing */
  guint8 *on_cap;
  float start, step;
  OstVec3 directions[OST_MAX_PROFILES];
  GArray *crossed[OST_MAX_PROFILES]; /* the triangles or points in each plane */
  GPtrArray *profiles;
} Cutter;

/* End 2i and end 2i + 1 make step i. */
typedef struct {
  guint64 edge;
  OstProfilePoint point;
  guint twin; /* the end of another step on the same edge, or NONE */
  gboolean used;
} End;

static inline float
side_of(OstVec3 direction, OstVec3 p)
{
  return direction.x * p.y - direction.y * p.x;
}

static void
find_crossed_triangles(Cutter *cutter, guint n)
{
  const OstMesh *mesh = cutter->mesh;
  g_autofree guint64 *sides = g_new0(guint64, mesh->n_vertices);

  for (guint v = 0; v < mesh->n_vertices; v++)
    for (guint k = 0; k < n; k++)
      sides[v] |= (guint64)(side_of(cutter->directions[k], cutter->positions[v]) > 0) << k;
  for (guint t = 0; t < mesh->n_triangles; t++) {
    const guint32 *v = mesh->triangles[t].v;
    guint64 planes = (sides[v[0]] ^ sides[v[1]]) | (sides[v[0]] ^ sides[v[2]]);

    if (t >= mesh->n_triangles - mesh->n_caps)
      cutter->on_cap[v[0]] = cutter->on_cap[v[1]] = cutter->on_cap[v[2]] = TRUE;
    else
      for (; planes; planes &= planes - 1)
        g_array_append_val(cutter->crossed[__builtin_ctzll(planes)], t);
  }
}

/* Writes the two ends of the triangle's step, clipped at the axis. FALSE if it lies beyond. */
static gboolean
cut_triangle(const Cutter *cutter, OstVec3 direction, guint triangle, End *ends)
{
  const guint32 *v = cutter->mesh->triangles[triangle].v;

  for (guint k = 0, n = 0; k < 3; k++) {
    guint32 a = MIN(v[k], v[(k + 1) % 3]), b = MAX(v[k], v[(k + 1) % 3]);
    float side_a = side_of(direction, cutter->positions[a]);
    float side_b = side_of(direction, cutter->positions[b]);

    if ((side_a > 0) != (side_b > 0)) {
      OstVec3 p = ost_lerp(cutter->positions[a], cutter->positions[b], side_a / (side_a - side_b));
      guint flags = cutter->on_cap[a] && cutter->on_cap[b] ? OST_PROFILE_CUT : 0;

      ends[n++] = (End){(guint64)a << 32 | b, {ost_dot(p, direction), p.z, flags}, NONE};
    }
  }
  if (ends[0].point.r <= 0 && ends[1].point.r <= 0)
    return FALSE;
  for (guint k = 0; k < 2; k++) {
    OstProfilePoint *p = &ends[k].point, other = ends[!k].point;

    if (p->r < 0)
      *p = (OstProfilePoint){0, p->z + (other.z - p->z) * p->r / (p->r - other.r)};
  }
  return TRUE;
}

static GPtrArray *
chain_steps(const Cutter *cutter, guint plane)
{
  const GArray *crossed = cutter->crossed[plane];
  g_autofree End *ends = g_new0(End, 2 * (gsize)crossed->len);
  g_autoptr(GHashTable) waiting = g_hash_table_new(g_int64_hash, g_int64_equal);
  GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  guint n = 0;

  for (guint i = 0; i < crossed->len; i++)
    if (cut_triangle(cutter, cutter->directions[plane], g_array_index(crossed, guint, i), ends + n))
      n += 2;
  for (guint i = 0; i < n; i++) {
    gpointer twin;

    if (g_hash_table_steal_extended(waiting, &ends[i].edge, &twin, NULL)) {
      ends[i].twin = (End *)twin - ends;
      ends[ends[i].twin].twin = i;
    } else {
      g_hash_table_add(waiting, &ends[i].edge);
    }
  }
  /* Open lines are followed from an end; what then remains are loops. */
  for (guint loops = 0; loops < 2; loops++)
    for (guint first = 0; first < n; first++) {
      GArray *line;

      if (ends[first].used || (!loops && ends[first].twin != NONE))
        continue;
      line = g_array_new(FALSE, FALSE, sizeof(OstProfilePoint));
      g_array_append_val(line, ends[first].point);
      for (guint i = first; i != NONE && !ends[i].used; i = ends[i ^ 1].twin) {
        ends[i].used = ends[i ^ 1].used = TRUE;
        g_array_append_val(line, ends[i ^ 1].point);
      }
      g_ptr_array_add(lines, line);
    }
  return lines;
}

static OstProfilePoint *
point_at(const GArray *line, guint i)
{
  return &g_array_index(line, OstProfilePoint, i);
}

static float
line_length(const GArray *line)
{
  float length = 0;

  for (guint i = 1; i < line->len; i++)
    length += ost_profile_step(*point_at(line, i - 1), *point_at(line, i));
  return length;
}

static void
reverse(OstProfilePoint *points, guint n)
{
  for (guint i = 0; i < n / 2; i++) {
    OstProfilePoint first = points[i];

    points[i] = points[n - 1 - i];
    points[n - 1 - i] = first;
  }
  for (guint i = 0; i + 1 < n; i++) {
    points[i].flags =
        (points[i].flags & ~OST_PROFILE_GAP) | (points[i + 1].flags & OST_PROFILE_GAP);
    points[i + 1].flags &= ~OST_PROFILE_GAP;
  }
}

static gboolean
is_loop(const GArray *line)
{
  return ost_profile_step(*point_at(line, 0), *point_at(line, line->len - 1)) == 0;
}

/* Moves the line that ends nearest to an end of `trunk` into it. FALSE if none is near enough. */
static gboolean
take_in_nearest(GArray *trunk, GPtrArray *lines, float widest)
{
  guint best = NONE, best_ends = 0;
  g_autoptr(GArray) other = NULL;

  for (guint i = 0; i < lines->len; i++)
    for (guint ends = 0; ends < 4 && !is_loop(lines->pdata[i]); ends++) {
      const GArray *line = lines->pdata[i];
      float gap = ost_profile_step(*point_at(trunk, ends & 1 ? 0 : trunk->len - 1),
                                   *point_at(line, ends & 2 ? line->len - 1 : 0));

      if (gap < widest && gap <= line_length(line)) {
        widest = gap;
        best = i;
        best_ends = ends;
      }
    }
  if (best == NONE)
    return FALSE;
  other = g_ptr_array_steal_index(lines, best);
  if (best_ends & 1)
    reverse(point_at(trunk, 0), trunk->len);
  if (best_ends & 2)
    reverse(point_at(other, 0), other->len);
  if (widest > 0)
    point_at(trunk, trunk->len - 1)->flags |= OST_PROFILE_GAP;
  g_array_append_vals(trunk, other->data, other->len);
  return TRUE;
}

static GArray *
section_of_mesh(const Cutter *cutter, guint plane)
{
  enum {
    MOST_JOINS = 64
  };
  g_autoptr(GPtrArray) lines = chain_steps(cutter, plane);
  guint longest = 0;
  float length = 0;
  GArray *trunk;

  if (lines->len == 0)
    return g_array_new(FALSE, FALSE, sizeof(OstProfilePoint));
  for (guint i = 0; i < lines->len; i++)
    if (line_length(lines->pdata[i]) > length) {
      length = line_length(lines->pdata[i]);
      longest = i;
    }
  trunk = g_ptr_array_steal_index(lines, longest);
  for (guint i = 0; i < MOST_JOINS && !is_loop(trunk); i++)
    if (!take_in_nearest(trunk, lines, WIDEST_GAP * length))
      break;
  return trunk;
}

static void
find_near_points(Cutter *cutter, guint n)
{
  for (guint v = 0; v < cutter->mesh->n_vertices; v++) {
    float turn = atan2f(cutter->positions[v].y, cutter->positions[v].x) - cutter->start;
    float plane = (turn - OST_TAU * floorf(turn / OST_TAU)) / cutter->step;

    if (plane < n && cutter->crossed[(guint)plane]->len < MOST_CLOUD_POINTS)
      g_array_append_val(cutter->crossed[(guint)plane], v);
  }
}

/* Replaces the points within `reach` of the one nearest to `from` by their mean, which is returned
 * in `from`. FALSE if that one is further than `furthest`. */
static gboolean
gather(GArray *points, OstProfilePoint *from, float reach, float furthest)
{
  OstProfilePoint seed = {}, sum = {};
  guint n = 0;

  for (guint i = 0; i < points->len; i++)
    if (ost_profile_step(*point_at(points, i), *from) < furthest) {
      furthest = ost_profile_step(seed = *point_at(points, i), *from);
      n = 1;
    }
  if (n == 0)
    return FALSE;
  n = 0;
  for (guint i = points->len; i-- > 0;)
    if (ost_profile_step(*point_at(points, i), seed) <= reach) {
      sum = (OstProfilePoint){sum.r + point_at(points, i)->r, sum.z + point_at(points, i)->z};
      g_array_remove_index_fast(points, i);
      n++;
    }
  *from = (OstProfilePoint){sum.r / n, sum.z / n};
  return TRUE;
}

/* The points of a wedge are walked through, from the middle to one end and then to the other. */
static GArray *
section_of_cloud(const Cutter *cutter, guint plane)
{
  const GArray *crossed = cutter->crossed[plane];
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(OstProfilePoint));
  GArray *line = g_array_new(FALSE, FALSE, sizeof(OstProfilePoint));
  g_autoptr(OstProfile) all = NULL;
  OstProfilePoint low, high, at;
  float size, reach;

  for (guint i = 0; i < crossed->len; i++) {
    OstVec3 p = cutter->positions[g_array_index(crossed, guint, i)];

    g_array_append_vals(points, &(OstProfilePoint){hypotf(p.x, p.y), p.z}, 1);
  }
  all = ost_profile_new(point_at(points, 0), points->len);
  ost_profile_bounds(all, &low, &high);
  size = ost_profile_step(low, high);
  reach = size * MAX(CLOUD_STEP / sqrtf(points->len + 1) / 4, 0.01F);
  at = (OstProfilePoint){high.r, (low.z + high.z) / 2};
  for (guint way = 0; way < 2; way++) {
    while (gather(points, &at, reach, line->len ? MAX(CLOUD_GAP * reach, size / 5) : INFINITY))
      g_array_append_val(line, at);
    if (line->len > 0) {
      at = *point_at(line, 0);
      reverse(point_at(line, 0), line->len);
    }
  }
  return line;
}

/* Twice the area to the left of the line, closed by its chord or else by the axis. */
static float
area_inside(const OstProfile *profile, gboolean by_chord)
{
  float area = 0;

  for (guint i = 0; i + !by_chord < profile->n_points; i++) {
    OstProfilePoint a = profile->points[i], b = profile->points[(i + 1) % profile->n_points];

    area += (a.r + b.r) * (b.z - a.z);
  }
  return area;
}

/* Looks through the clay from evenly spaced points, for a face that looks the other way. */
static void
gauge_wall(OstProfile *profile, float length)
{
  gboolean loop = ost_profile_step(profile->points[0], profile->points[profile->n_points - 1]) == 0;
  float thickest = loop ? THICKEST_LOOP : THICKEST_WALL;
  float gauges[N_GAUGES];
  guint n = 0, n_tried = 0;

  if (area_inside(profile, TRUE) < 0)
    reverse(profile->points, profile->n_points);
  for (guint i = 0; i < N_GAUGES; i++) {
    OstProfileRay ray = ost_profile_at(profile, (i + 0.5F) / N_GAUGES);
    float distance = ost_profile_cast(profile, (OstProfileRay){ray.r, ray.z, -ray.nr, -ray.nz});

    n_tried += ray.nr != 0 || ray.nz != 0;
    if (fabsf(distance) > TOLERANCE * length && fabsf(distance) < thickest * length)
      gauges[n++] = fabsf(distance);
  }
  profile->thickness = n > 0 ? ost_quantile(gauges, n, 0.5F) : 0;
  profile->walled = n > (loop ? WALLED_SHARE / 2 : WALLED_SHARE) * n_tried;
}

static void
cut_profile(guint plane, gpointer data)
{
  const Cutter *cutter = data;
  g_autoptr(GArray) line =
      cutter->mesh->n_triangles ? section_of_mesh(cutter, plane) : section_of_cloud(cutter, plane);
  float length = line_length(line);
  guint n = length > 0 ? ost_profile_simplify(point_at(line, 0), line->len, TOLERANCE * length) : 0;
  OstProfile *profile = ost_profile_new(point_at(line, 0), n);

  cutter->profiles->pdata[plane] = profile;
  profile->azimuth = cutter->start + (plane + 0.5F) * cutter->step;
  if (n == 0)
    return;
  gauge_wall(profile, length);
  if (!profile->walled && area_inside(profile, FALSE) < 0)
    reverse(profile->points, n);
  if (ost_profile_step(profile->points[0], profile->points[n - 1]) > 0)
    profile->points[n - 1].flags |= OST_PROFILE_GAP;
  else if (profile->walled)
    profile->n_points--;
}

GPtrArray *
ost_profiles_cut(const OstMesh *mesh, const OstPose *stance, float start, float span, guint n)
{
  g_return_val_if_fail(n <= OST_MAX_PROFILES, NULL);
  g_autofree OstVec3 *positions = g_new(OstVec3, mesh->n_vertices);
  g_autofree guint8 *on_cap = g_new0(guint8, mesh->n_vertices);
  Cutter cutter = {mesh, positions, on_cap, start, span / n};

  for (guint v = 0; v < mesh->n_vertices; v++)
    positions[v] = ost_pose_apply(stance, mesh->positions[v]);
  for (guint k = 0; k < n; k++) {
    float azimuth = start + (k + 0.5F) * cutter.step;

    cutter.directions[k] = (OstVec3){cosf(azimuth), sinf(azimuth), 0};
    cutter.crossed[k] = g_array_new(FALSE, FALSE, sizeof(guint));
  }
  if (mesh->n_triangles > 0)
    find_crossed_triangles(&cutter, n);
  else
    find_near_points(&cutter, n);
  cutter.profiles = g_ptr_array_new_full(n, g_free);
  g_ptr_array_set_size(cutter.profiles, n);
  ost_parallel_for(n, cut_profile, &cutter);
  for (guint k = 0; k < n; k++)
    g_array_unref(cutter.crossed[k]);
  return cutter.profiles;
}
