#include "app/match/cut.h"

#include "mesh/lasso.h"

/* A sherd has a few corners, with ragged edges between them. Sizes are in radii of the vessel. */
#define CORNERS 7
#define POINTS_PER_EDGE 4
#define LEAST_REACH 0.28F
#define MOST_REACH 0.5F
#define RAGGEDNESS 0.018F

OstMesh *
ost_cut_apply(const OstCut *cut, const OstMesh *mesh, gboolean cap)
{
  return cut->kind == OST_CUT_PLANE
             ? ost_mesh_slice(mesh, cut->plane, cap)
             : ost_mesh_lasso(mesh, cut->outline, cut->n_points, cut->direction, cap);
}

static OstVec3
step(OstVec3 from, OstMat3 camera, float angle, float length)
{
  return ost_add_scaled(ost_add_scaled(from, camera.x, length * cosf(angle)), camera.y,
                        length * sinf(angle));
}

void
ost_cut_throw_lasso(OstCut *cut, const OstMesh *mesh, OstMat3 camera, OstRandom *random)
{
  OstSphere sphere = ost_mesh_sphere(mesh);
  OstVec3 vertex = mesh->positions[ost_random_below(random, mesh->n_vertices)];
  OstVec3 centre = ost_lerp(sphere.centre, vertex, 0.5F), corners[CORNERS];

  for (guint i = 0; i < CORNERS; i++) {
    float angle = OST_TAU * (i + ost_random_range(random, 0, 0.6F)) / CORNERS;

    corners[i] = step(centre, camera, angle,
                      sphere.radius * ost_random_range(random, LEAST_REACH, MOST_REACH));
  }
  cut->kind = OST_CUT_LASSO;
  cut->direction = ost_scale(camera.z, -1);
  cut->n_points = CORNERS * POINTS_PER_EDGE;
  for (guint i = 0; i < cut->n_points; i++) {
    guint edge = i / POINTS_PER_EDGE;
    OstVec3 point = ost_lerp(corners[edge], corners[(edge + 1) % CORNERS],
                             (float)(i % POINTS_PER_EDGE) / POINTS_PER_EDGE);

    cut->outline[i] =
        step(point, camera, ost_random_range(random, 0, OST_TAU), RAGGEDNESS * sphere.radius);
  }
}
