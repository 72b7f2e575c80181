#include "support/solids.h"

OstMesh *
test_revolve(const float (*profile)[2], guint n, guint sides)
{
  OstMesh *mesh = ost_mesh_new(n * sides, 2 * (n - 1) * sides);
  OstTriangle *triangle = mesh->triangles;

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < sides; j++) {
      float angle = OST_TAU * j / sides;
      guint here = i * sides + j, next = i * sides + (j + 1) % sides;

      mesh->positions[here] =
          (OstVec3){profile[i][0] * cosf(angle), profile[i][0] * sinf(angle), profile[i][1]};
      if (i + 1 < n) {
        *triangle++ = (OstTriangle){{here, next, next + sides}};
        *triangle++ = (OstTriangle){{here, next + sides, here + sides}};
      }
    }
  return mesh;
}

OstMesh *
test_sphere(float radius, guint sides)
{
  guint n = sides / 2 + 1;
  g_autofree float (*profile)[2] = g_malloc_n(n, sizeof *profile);

  for (guint i = 0; i < n; i++) {
    profile[i][0] = i + 1 < n ? radius * sinf(OST_PI * i / (n - 1)) : 0;
    profile[i][1] = -radius * cosf(OST_PI * i / (n - 1));
  }
  return test_revolve(profile, n, sides);
}
