#include "support/rim-sherd.h"

#include "mesh/clean.h"
#include "mesh/remesh.h"
#include "mesh/slice.h"

#define N_TRIANGLES 8000
/* As a share of the sherd's radius: 0.03 mm on one that is 6 cm across. */
#define NOISE 0.001F

static OstMesh *
cut(OstMesh *mesh, OstVec3 normal, OstVec3 through, gboolean walled)
{
  OstVec3 unit = ost_normalise(normal);
  OstMesh *piece = ost_mesh_slice(mesh, (OstPlane){unit, ost_dot(unit, through)}, walled);

  piece->n_caps = 0;
  ost_mesh_unref(mesh);
  return piece;
}

OstMesh *
test_rim_sherd(const OstMesh *vessel, float top, float degrees, float depth, gboolean walled,
               OstRandom *random, OstPose *pose)
{
  float middle = ost_random_range(random, 0, OST_TAU), half = degrees / 360 * OST_PI, radius;
  OstVec3 along = {-sinf(middle), cosf(middle), 0}, lowest = {0, 0, top - depth};
  g_autoptr(OstMesh) piece = ost_mesh_ref(vessel);
  g_autoptr(OstMesh) remeshed = NULL;
  OstMesh *sherd;

  piece = cut(piece, (OstVec3){-sinf(middle - half), cosf(middle - half), 0}, lowest, walled);
  piece = cut(piece, (OstVec3){sinf(middle + half), -cosf(middle + half), 0}, lowest, walled);
  for (int side = -1; side <= 1; side += 2)
    piece =
        cut(piece,
            ost_add_scaled((OstVec3){0, 0, 1}, along, side * ost_random_range(random, 0.1F, 0.4F)),
            lowest, walled);
  *pose = (OstPose){ost_random_rotation(random), 1, ost_scale(ost_random_direction(random), top)};
  remeshed = ost_mesh_remesh(piece, N_TRIANGLES, random);
  sherd = ost_mesh_clean(remeshed);
  radius = ost_mesh_sphere(sherd).radius;
  for (guint i = 0; i < sherd->n_vertices; i++)
    sherd->positions[i] = ost_add_scaled(sherd->positions[i], ost_random_direction(random),
                                         NOISE * radius * ost_random_gaussian(random));
  ost_mesh_transform(sherd, pose);
  return sherd;
}
