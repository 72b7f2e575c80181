/* A handle, leg or head is an ellipse swept along a curve. It swells where it meets the wall, as
 * luted clay does, and whatever of it would reach the inside is pressed back into the wall. */
#include "synthetic/description.h"
#include "synthetic/shell.h"

#define REACH_SPREAD 0.15F /* how far specimens differ in the size of their parts */
#define GIRTH_SPREAD 0.12F
#define FILLET 0.55F /* the swelling at the wall, as a share of the radius */
#define BEND 0.15F

typedef struct {
  float depth; /* outside the middle of the wall; negative inside */
  OstVec3 normal;
} WallOffset;

static WallOffset
offset_from_wall(const OstSyntheticSection *section, OstVec3 position)
{
  OstVec3 radial = ost_normalise((OstVec3){position.x, position.y, 0});
  OstVec3 p = {ost_dot(position, radial), 0, position.z}, offset = {};
  float least = INFINITY;
  guint nearest = 0;

  for (guint i = 0; i < section->middle->len; i++) {
    OstVec3 d = ost_sub(p, ost_curve_knot(section->middle, i)->position);

    if (ost_dot(d, d) < least) {
      least = ost_dot(d, d);
      offset = d;
      nearest = i;
    }
  }
  if (nearest + 1 == section->middle->len)
    return (WallOffset){sqrtf(least)};
  OstVec3 normal = ost_synthetic_section_normal(section, nearest);

  return (WallOffset){ost_dot(offset, normal),
                      {radial.x * normal.x, radial.y * normal.x, normal.z}};
}

/* The middle of the wall where it first reaches a share of its height. */
static OstVec3
wall_at(const GArray *middle, float level)
{
  float z = level * ost_curve_knot(middle, middle->len - 1)->position.z;
  guint i = 0;

  while (i + 1 < middle->len && ost_curve_knot(middle, i)->position.z < z)
    i++;
  return ost_curve_knot(middle, i)->position;
}

/* The part's middle line on the side of +x; values are radii. */
static GArray *
make_spine(const OstSyntheticSection *section, const GArray *numbers, float reach, float girth)
{
  GArray *spine = ost_curve_new();

  for (guint i = 0; i + 4 < numbers->len; i += 5) {
    const float *row = &g_array_index(numbers, float, i);
    OstVec3 wall = wall_at(section->middle, row[0]);
    float angle = reach * row[3] / wall.x;

    ost_curve_add(spine,
                  (OstVec3){wall.x * cosf(angle) + reach * row[1], wall.x * sinf(angle),
                            wall.z + reach * row[2]},
                  girth * row[4]);
  }
  ost_curve_round(spine);
  ost_curve_measure(spine, BEND);
  return spine;
}

static void
sweep(OstMesh *mesh, const OstSyntheticSection *section, const GArray *spine, float width,
      guint rings, guint sides)
{
  OstVec3 *out = mesh->positions + mesh->n_vertices - (rings * sides + 2), across = {0, 1, 0};
  float step = 1 / (rings - 1.0F);

  for (guint ring = 0; ring < rings; ring++) {
    OstKnot knot = ost_curve_at(spine, ring * step);
    OstVec3 along = ost_normalise(ost_sub(ost_curve_at(spine, (ring + 0.5F) * step).position,
                                          ost_curve_at(spine, (ring - 0.5F) * step).position));
    float depth = fabsf(offset_from_wall(section, knot.position).depth) / knot.value;
    float swelling = FILLET * knot.value * expf(-depth * depth / 2);

    across = ost_normalise(ost_add_scaled(across, along, -ost_dot(across, along)));
    if (ring == 0)
      *out++ = ost_add_scaled(knot.position, along, -knot.value / 2);
    for (guint side = 0; side < sides; side++) {
      float angle = OST_TAU * side / sides;

      *out++ = ost_add_scaled(
          ost_add_scaled(knot.position, across, (width * knot.value + swelling) * cosf(angle)),
          ost_cross(along, across), (knot.value + swelling) * sinf(angle));
    }
    if (ring + 1 == rings)
      *out++ = ost_add_scaled(knot.position, along, knot.value / 2);
  }
}

static GArray *
part_numbers(const char *form, guint part, const char *suffix)
{
  g_autofree char *key = g_strdup_printf("part%u%s", part, suffix);

  return ost_description_numbers(ost_description_forms(), form, key);
}

void
ost_shell_add_parts(OstMesh *mesh, const OstSyntheticSection *section, const char *form,
                    const char *ware, guint sides, OstRandom *random)
{
  OstColour colour =
      ost_shell_colour(ware, ost_description_number(ost_description_wares(), ware, "parts", 0));
  float reach = section->size * (1 + ost_random_range(random, -REACH_SPREAD, REACH_SPREAD));
  float girth = section->size * (1 + ost_random_range(random, -GIRTH_SPREAD, GIRTH_SPREAD));
  guint rings = MAX(sides / 3, 8), ring_sides = MAX(sides / 6, 5);

  for (guint part = 1;; part++) {
    g_autoptr(GArray) numbers = part_numbers(form, part, "");
    g_autoptr(GArray) angles = part_numbers(form, part, "-at");
    g_autoptr(GArray) width = part_numbers(form, part, "-width");

    if (numbers->len == 0)
      return;
    g_autoptr(GArray) spine = make_spine(section, numbers, reach, girth);

    for (guint k = 0; k < angles->len; k++) {
      OstMat3 turn =
          ost_mat3_rotation((OstVec3){0, 0, 1}, g_array_index(angles, float, k) * OST_PI / 180);
      guint first = ost_shell_add(mesh, rings, ring_sides);

      sweep(mesh, section, spine, width->len ? g_array_index(width, float, 0) : 1, rings,
            ring_sides);
      for (guint i = first; i < mesh->n_vertices; i++) {
        WallOffset offset = offset_from_wall(section, mesh->positions[i]);

        mesh->positions[i] = ost_mat3_apply(
            turn, ost_add_scaled(mesh->positions[i], offset.normal, MAX(0, -offset.depth)));
        mesh->colours[i] = colour;
      }
    }
  }
}
