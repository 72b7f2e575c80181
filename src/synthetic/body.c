/* The body is a surface of revolution. Each painted zone has rings of its own, which slide along
 * the profile to follow its edges, so that vertex colours draw crisp bands, zigzags and waves. */
#include "synthetic/description.h"
#include "synthetic/shell.h"

#define RINGS_PER_SIDE 0.9F
#define PAINT_BLUR 0.0002F /* half the width of a painted edge, as a share of the profile */
#define PAINT_SHIFT 0.04F  /* how far the decoration may sit above or below its usual place */

typedef struct {
  float low, high; /* between which the lower edge swings, in the surface's u */
  float repeats;
  OstColour colour;
  guint rings;
} Zone;

static float
u_of_value(const GArray *surface, float value)
{
  guint i = 1;

  while (i + 1 < surface->len && ost_curve_knot(surface, i)->value < value)
    i++;
  const OstKnot *a = ost_curve_knot(surface, i - 1), *b = ost_curve_knot(surface, i);

  return a->u + (b->u - a->u) * (value - a->value) / (b->value - a->value);
}

/* The ware's zones, and an empty one that marks the end of the last. */
static GArray *
read_zones(const GArray *surface, const char *ware, guint sides, OstRandom *random)
{
  g_autoptr(GArray) numbers = ost_description_numbers(ost_description_wares(), ware, "zones");
  GArray *array = g_array_new(FALSE, TRUE, sizeof(Zone));
  guint n = numbers->len / 4;
  Zone *zones = (Zone *)g_array_set_size(array, n + 1)->data;
  float shift = ost_random_range(random, -PAINT_SHIFT, PAINT_SHIFT);

  for (guint i = 0; i < n; i++) {
    const float *row = &g_array_index(numbers, float, 4 * i);
    float start = row[0] + shift * sinf(OST_PI * row[0]);

    if (i > 0)
      zones[i] =
          (Zone){u_of_value(surface, start - row[2]), u_of_value(surface, start + row[2]), row[3]};
    zones[i].colour = ost_shell_colour(ware, row[1]);
  }
  zones[n].low = zones[n].high = 1;
  for (guint i = 0; i < n; i++) {
    float span = MAX(zones[i + 1].high - zones[i].high, zones[i + 1].low - zones[i].low);

    zones[i].rings = 1 + (guint)ceilf(span * RINGS_PER_SIDE * sides);
  }
  return array;
}

/* `turn` is the share of the way round. */
static float
edge_at(const Zone *zone, float turn)
{
  float phase = fmodf(turn * fabsf(zone->repeats), 1);
  float swing = zone->repeats < 0 ? (1 + cosf(OST_TAU * phase)) / 2 : fabsf(2 * phase - 1);

  return zone->low + (zone->high - zone->low) * swing;
}

void
ost_shell_add_body(OstMesh *mesh, const OstSyntheticSection *section, const char *ware, guint sides,
                   OstRandom *random)
{
  g_autoptr(GArray) array = read_zones(section->surface, ware, sides, random);
  const Zone *zones = (const Zone *)array->data;
  guint n_zones = array->len - 1, rings = 0;

  for (guint i = 0; i < n_zones; i++)
    rings += zones[i].rings;
  guint vertex = ost_shell_add(mesh, rings - 2, sides);

  for (guint i = 0; i < n_zones; i++)
    for (guint ring = 0; ring < zones[i].rings; ring++) {
      float t = ring / (zones[i].rings - 1.0F);
      gboolean pole = (i == 0 && t == 0) || (i + 1 == n_zones && t == 1);

      for (guint side = 0; side < (pole ? 1 : sides); side++, vertex++) {
        float turn = (float)side / sides;
        float from = edge_at(&zones[i], turn) + PAINT_BLUR;
        float to = edge_at(&zones[i + 1], turn) - PAINT_BLUR;
        OstVec3 p = ost_curve_at(section->surface, from + t * (to - from)).position;
        float radius = pole ? 0 : p.x;

        mesh->positions[vertex] =
            (OstVec3){radius * cosf(OST_TAU * turn), radius * sinf(OST_TAU * turn), p.z};
        mesh->colours[vertex] = zones[i].colour;
      }
    }
}
