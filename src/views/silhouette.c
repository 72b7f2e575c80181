/* The mesh is rasterised, and the cracks between covered and empty pixels are followed with the
 * covered ones on the right. The staircase is then smoothed and simplified. */
#include "views/silhouette.h"

#include "views/render.h"

#define SIDE 1400
/* In pixels: shorter loops are specks or pinholes. */
#define SHORTEST_LOOP 150
#define TOLERANCE 0.35F
#define N_SMOOTHINGS 10

static gboolean
is_covered(const OstRaster *raster, int x, int y)
{
  return x >= 0 && y >= 0 && x < SIDE && y < SIDE &&
         raster->depth[y * SIDE + x] != OST_RASTER_EMPTY;
}

/* Starts along the top of pixel (x, y), and marks every top that it passes. */
static GArray *
follow(const OstRaster *raster, guint8 *passed, int x, int y)
{
  GArray *loop = g_array_new(FALSE, FALSE, sizeof(OstProfilePoint));

  for (int dx = 1, dy = 0, was; !(dx == 1 && passed[y * SIDE + x]);) {
    if (dx == 1)
      passed[y * SIDE + x] = TRUE;
    g_array_append_vals(loop, &(OstProfilePoint){x + 0.5F * (1 + dy), y + 0.5F * (1 - dx)}, 1);
    was = dx;
    if (!is_covered(raster, x + dx, y + dy)) {
      dx = -dy;
      dy = was;
    } else if (is_covered(raster, x + dx + dy, y + dy - dx)) {
      x += dx + dy;
      y += dy - dx;
      dx = dy;
      dy = -was;
    } else {
      x += dx;
      y += dy;
    }
  }
  return loop;
}

static OstProfile *
finish_loop(const GArray *steps, const OstPose *from_pixels)
{
  guint n = steps->len;
  OstProfile *loop = ost_profile_new((const OstProfilePoint *)steps->data, n);
  OstProfilePoint *p = loop->points;

  for (guint pass = 0; pass < N_SMOOTHINGS; pass++) {
    OstProfilePoint first = p[0];

    for (guint i = 0; i < n; i++) {
      OstProfilePoint next = i + 1 < n ? p[i + 1] : first;

      p[i] = (OstProfilePoint){(p[i].r + next.r) / 2, (p[i].z + next.z) / 2};
    }
  }
  loop->n_points = ost_profile_simplify(p, n, TOLERANCE);
  loop->walled = TRUE;
  for (guint i = 0; i < loop->n_points; i++) {
    OstVec3 place = ost_pose_apply(from_pixels, (OstVec3){p[i].r, p[i].z, 0});

    p[i] = (OstProfilePoint){place.x, place.z};
  }
  return loop;
}

GPtrArray *
ost_silhouette(const OstMesh *mesh, const OstPose *pose)
{
  OstCamera camera =
      ost_render_frame(ost_camera_orbit(0, 0), &(OstLayer){mesh, pose}, 1, SIDE, SIDE);
  OstPose view = ost_camera_pose(&camera, SIDE, SIDE), back = ost_pose_invert(&view);
  g_autoptr(OstRaster) raster = ost_raster_new(SIDE, SIDE, FALSE);
  g_autofree guint8 *passed = g_new0(guint8, (gsize)SIDE * SIDE);
  GPtrArray *loops = g_ptr_array_new_with_free_func(g_free);

  view = ost_pose_mul(&view, pose);
  ost_raster_draw(raster, mesh, &view);
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      if (is_covered(raster, x, y) && !is_covered(raster, x, y - 1) && !passed[y * SIDE + x]) {
        g_autoptr(GArray) steps = follow(raster, passed, x, y);

        if (steps->len >= SHORTEST_LOOP)
          g_ptr_array_add(loops, finish_loop(steps, &back));
      }
  return loops;
}
