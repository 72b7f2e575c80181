#include "figures/drawing-lines.h"

#include "mesh/survey.h"
#include "views/silhouette.h"

/* As shares of the section's size: what no pen shows; the stretch within which a corner turns; and
 * how far an attachment stands clear at most, and at its roots. */
#define HAIR 5e-4F
#define CORNER_STRETCH 0.012F
#define ATTACHMENT_CLEAR 0.05F
#define ATTACHMENT_ROOT 0.002F
/* The cosine of 28 degrees, by which a corner turns at least. */
#define CORNER_COSINE 0.883F
#define N_STATIONS 600

static GPtrArray *
lines_new(void)
{
  return g_ptr_array_new_with_free_func(g_free);
}

static GArray *
run_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(OstProfilePoint));
}

/* Makes a line of the points so far, and starts afresh. */
static void
end_run(GPtrArray *lines, GArray *run)
{
  if (run->len > 1)
    g_ptr_array_add(lines, ost_profile_new((const OstProfilePoint *)run->data, run->len));
  g_array_set_size(run, 0);
}

static float
size_of(const OstProfile *section)
{
  OstProfilePoint low, high;

  ost_profile_bounds(section, &low, &high);
  return hypotf(high.r, high.z - low.z);
}

GPtrArray *
ost_lines_of_section(const OstProfile *section)
{
  GPtrArray *lines = lines_new();
  g_autoptr(GArray) run = run_new();

  if (section->walled)
    g_ptr_array_add(lines, ost_profile_copy(section));
  for (guint i = 0; i < section->n_points && !section->walled; i++) {
    g_array_append_val(run, section->points[i]);
    if (section->points[i].flags & OST_PROFILE_GAP)
      end_run(lines, run);
  }
  end_run(lines, run);
  return lines;
}

/* Where the outer face dips behind itself, as under a hanging lip, the outline passes straight on.
 */
GPtrArray *
ost_lines_of_outline(const OstProfile *section)
{
  g_autoptr(OstProfile) outer = ost_profile_outer(section);
  GPtrArray *lines = lines_new();
  g_autoptr(GArray) run = run_new();
  float hair = HAIR * size_of(section), inner, furthest;
  guint first = 0;

  /* A broken end starts at the corner of its break face. */
  for (guint i = 1;
       i + 1 < outer->n_points && section->walled && !ost_profile_has_floor(section) &&
       ost_profile_step(outer->points[0], outer->points[i]) < 1.5F * section->thickness;
       i++)
    first = ost_profile_turn(outer, i) > acosf(CORNER_COSINE) ? i : first;
  for (guint i = first; i < outer->n_points; i++) {
    OstProfilePoint p = outer->points[i];

    ost_profile_span(outer, p.z, &inner, &furthest);
    if (p.r > furthest - hair || i == first)
      g_array_append_val(run, p);
  }
  end_run(lines, run);
  return lines;
}

GPtrArray *
ost_lines_of_corners(const OstProfile *section, gboolean inside)
{
  GPtrArray *lines = lines_new();
  float stretch = CORNER_STRETCH * size_of(section), length = ost_profile_length(section);
  float cosines[N_STATIONS], clear = MAX(section->thickness, stretch), last = -INFINITY;
  int half = (int)fmaxf(1, fminf(N_STATIONS * stretch / length / 2, N_STATIONS));
  OstProfileRay stations[N_STATIONS];
  OstProfilePoint low, high;

  ost_profile_bounds(section, &low, &high);
  for (int i = 0; i < N_STATIONS; i++)
    stations[i] = ost_profile_at(section, (i + 0.5F) / N_STATIONS);
  for (int i = 0; i < N_STATIONS; i++) {
    OstProfileRay a = stations[MAX(i - half, 0)], b = stations[MIN(i + half, N_STATIONS - 1)];
    float cosine = a.nr * b.nr + a.nz * b.nz;

    cosines[i] = (a.nr || a.nz) && (b.nr || b.nz) ? cosine : 1;
  }
  for (int i = 0, from = 0; i < N_STATIONS; i++) {
    OstProfileRay corner = stations[(from + i) / 2];
    float inner, outer, r;

    if (cosines[i] < CORNER_COSINE)
      continue;
    ost_profile_span(section, corner.z, &inner, &outer);
    r = inside ? inner : outer;
    if (i > from && fabsf(corner.r - r) < stretch / 4 && corner.z < high.z - clear / 2 &&
        corner.z > low.z + clear && fabsf(corner.z - last) > stretch / 2 &&
        (!inside || (inner < outer && corner.nr < 0))) {
      g_ptr_array_add(lines, ost_profile_new((OstProfilePoint[]){{0, corner.z}, {r, corner.z}}, 2));
      last = corner.z;
    }
    from = i + 1;
  }
  return lines;
}

/* How far a point of the silhouette lies outside the revolved section, and where it would land. */
static float
clearance(const OstProfile *section, gboolean whole, OstProfilePoint p, OstProfilePoint *foot)
{
  float distance = ost_profile_distance(section, (OstProfilePoint){fabsf(p.r), p.z}, foot);
  float inner, outer, top = section->points[ost_profile_end(section, 1)].z;

  ost_profile_span(section, p.z, &inner, &outer);
  foot->r = copysignf(foot->r, p.r);
  if (p.z > top && fabsf(p.r) < fabsf(foot->r)) {
    *foot = (OstProfilePoint){p.r, top};
    return p.z - top;
  }
  if (p.z < section->points[ost_profile_end(section, -1)].z && fabsf(p.r) < fabsf(foot->r)) {
    *foot = (OstProfilePoint){p.r, section->points[ost_profile_end(section, -1)].z};
    return whole ? foot->z - p.z : 0;
  }
  return fabsf(p.r) > outer && (whole || outer > 0 || p.z > top) ? distance : 0;
}

/* From each point that stands well clear, a line goes both ways for as long as it comes nearer. */
static void
add_attachments(GPtrArray *lines, const OstProfile *loop, const OstProfile *section, gboolean whole)
{
  guint n = loop->n_points, start = 0;
  g_autofree OstProfilePoint *feet = g_new(OstProfilePoint, n);
  g_autofree float *clear = g_new(float, n);
  g_autofree gboolean *drawn = g_new0(gboolean, n);
  g_autoptr(GArray) run = run_new();
  float size = size_of(section);

  for (guint i = 0; i < n; i++) {
    clear[i] = clearance(section, whole, loop->points[i], &feet[i]) / size;
    start = clear[i] < clear[start] ? i : start;
  }
  for (guint i = 0; i < n; i++)
    for (guint way = 0; way < 2 && clear[i] > ATTACHMENT_CLEAR; way++)
      for (guint at = i, next; TRUE; at = next) {
        drawn[at] = TRUE;
        next = (at + (way ? 1 : n - 1)) % n;
        if (drawn[next] || clear[at] < ATTACHMENT_ROOT ||
            (clear[next] > clear[at] && clear[at] < ATTACHMENT_CLEAR / 3))
          break;
      }
  for (guint k = 0; k <= n; k++) {
    guint i = (start + k) % n, before = (i + n - 1) % n;

    if (drawn[i] && !drawn[before])
      g_array_append_val(run, feet[i]);
    if (drawn[i])
      g_array_append_val(run, loop->points[i]);
    if (!drawn[i] && run->len > 0) {
      g_array_append_val(run, feet[before]);
      end_run(lines, run);
    }
  }
  end_run(lines, run);
}

GPtrArray *
ost_lines_of_attachments(const OstMesh *mesh, const OstPose *stance, const OstProfile *section,
                         gboolean whole)
{
  g_autofree OstVec3 *places = g_new(OstVec3, mesh->n_vertices);
  OstMesh seen = {mesh->n_vertices, mesh->n_triangles - mesh->n_caps, 0, places, mesh->triangles};
  g_autoptr(GPtrArray) loops = NULL;
  GPtrArray *lines = lines_new();

  for (guint i = 0; i < mesh->n_vertices; i++) {
    OstVec3 p = ost_pose_apply(stance, mesh->positions[i]);

    places[i] = whole ? p : (OstVec3){-hypotf(p.x, p.y), 0, p.z};
  }
  loops = ost_silhouette(&seen, &OST_POSE_IDENTITY);
  for (guint i = 0; i < loops->len && section->n_points > 0; i++)
    add_attachments(lines, loops->pdata[i], section, whole);
  return lines;
}

GPtrArray *
ost_lines_clip(const GPtrArray *lines, gboolean level, float at, float side)
{
  GPtrArray *parts = lines_new();
  g_autoptr(GArray) run = run_new();

  for (guint l = 0; l < lines->len; l++) {
    const OstProfile *line = lines->pdata[l];

    for (guint i = 0; i < line->n_points + line->walled; i++) {
      OstProfilePoint a = line->points[i ? i - 1 : 0], b = line->points[i % line->n_points];
      float past_a = side * ((level ? a.z : a.r) - at), past_b = side * ((level ? b.z : b.r) - at);

      if ((past_a > 0) != (past_b > 0)) {
        float share = past_a / (past_a - past_b);

        g_array_append_vals(
            run, &(OstProfilePoint){a.r + share * (b.r - a.r), a.z + share * (b.z - a.z)}, 1);
      }
      if (past_b > 0)
        g_array_append_val(run, b);
      else
        end_run(parts, run);
    }
    end_run(parts, run);
  }
  return parts;
}
