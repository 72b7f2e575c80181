#include "synthetic/shell.h"

#include "synthetic/description.h"

guint
ost_shell_add(OstMesh *mesh, guint rings, guint sides)
{
  guint first = mesh->n_vertices, last = first + rings * sides + 1;

  mesh->n_vertices = last + 1;
  mesh->positions = g_renew(OstVec3, mesh->positions, mesh->n_vertices);
  mesh->colours = g_renew(OstColour, mesh->colours, mesh->n_vertices);
  mesh->triangles = g_renew(OstTriangle, mesh->triangles, mesh->n_triangles + 2 * rings * sides);
  for (guint ring = 0; ring < rings; ring++)
    for (guint side = 0; side < sides; side++) {
      guint a = first + 1 + ring * sides + side, b = a - side + (side + 1) % sides;

      mesh->triangles[mesh->n_triangles++] = (OstTriangle){{b, a, ring ? b - sides : first}};
      mesh->triangles[mesh->n_triangles++] =
          (OstTriangle){{a, b, ring + 1 < rings ? a + sides : last}};
    }
  return first;
}

OstColour
ost_shell_colour(const char *ware, guint number)
{
  g_autoptr(GArray) numbers = ost_description_numbers(ost_description_wares(), ware, "colours");
  const float *rgb = &g_array_index(numbers, float, 3 * number);

  return (OstColour){rgb[0], rgb[1], rgb[2], 255};
}
