/* Ear clipping. Unlike GLU's tessellator it always gives n - 2 triangles on the face's own corners,
 * and takes a bounded time over a face that crosses itself. */
#include "formats/polygon.h"

#define TRIES_PER_CORNER 16 /* a simple face needs two or three */

typedef struct {
  guint32 vertex;
  OstVec3 position;
  float uv[2];
} Corner;

static float
turn(OstVec3 a, OstVec3 b, OstVec3 c, OstVec3 normal)
{
  return ost_dot(ost_cross(ost_sub(b, a), ost_sub(c, a)), normal);
}

/* Whether the corner after i is convex, with no other corner in its triangle. */
static gboolean
is_ear(const Corner *corners, guint n, guint i, OstVec3 normal)
{
  OstVec3 a = corners[i].position, b = corners[(i + 1) % n].position,
          c = corners[(i + 2) % n].position;

  if (turn(a, b, c, normal) < 0)
    return FALSE;
  for (guint j = 0; j < n; j++) {
    OstVec3 p = corners[j].position;

    if (turn(c, a, p, normal) >= 0 && turn(a, b, p, normal) > 0 && turn(b, c, p, normal) > 0 &&
        ost_distance(p, a) > 0 && ost_distance(p, c) > 0)
      return FALSE;
  }
  return TRUE;
}

static void
clip_ears(OstMesh *mesh, guint first, guint n, OstVec3 normal)
{
  g_autofree Corner *corners = g_new0(Corner, n);

  for (guint i = 0; i < n; i++) {
    guint triangle = first + MAX(i, 2) - 2, k = MIN(i, 2);

    corners[i].vertex = mesh->triangles[triangle].v[k];
    corners[i].position = mesh->positions[corners[i].vertex];
    if (mesh->texturing)
      memcpy(corners[i].uv, mesh->texturing[triangle].uv[k], sizeof corners->uv);
  }
  for (guint i = 0, tries = TRIES_PER_CORNER * n; n > 2; first++) {
    for (; tries > 0 && n > 3 && !is_ear(corners, n, i, normal); tries--)
      i = (i + 1) % n;
    for (guint k = 0; k < 3; k++) {
      mesh->triangles[first].v[k] = corners[(i + k) % n].vertex;
      if (mesh->texturing)
        memcpy(mesh->texturing[first].uv[k], corners[(i + k) % n].uv, sizeof corners->uv);
    }
    guint ear = (i + 1) % n--;

    memmove(corners + ear, corners + ear + 1, (n - ear) * sizeof *corners);
    i = (ear + 2 * n - 2) % n;
  }
}

void
ost_polygon_triangulate(OstMesh *mesh, guint first, guint n)
{
  OstVec3 normal = {};

  for (guint t = first; t < first + n - 2; t++)
    normal = ost_add(normal, ost_mesh_triangle_cross(mesh, t));
  for (guint t = first; t < first + n - 2; t++)
    if (ost_dot(normal, ost_mesh_triangle_cross(mesh, t)) < 0) {
      clip_ears(mesh, first, n, normal);
      return;
    }
}
