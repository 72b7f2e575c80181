/* A form's control polygon is varied, rounded and thickened into a wall, and stood on its foot. */
#include "synthetic/section.h"

#include "synthetic/description.h"

#define N_KNOTS 200    /* along the wall: a step of about half its thickness */
#define N_LIP_KNOTS 8  /* over the rim */
#define LIP_START 0.9F /* where along the wall it begins to swell into the lip */
#define BEND 0.035F    /* gives corners about a third of the mesh's rows */

/* How far specimens of a form differ, each as a share either way. */
#define SIZE_SPREAD 0.18F
#define WIDTH_SPREAD 0.13F
#define SWELL_SPREAD 0.07F /* of each of the waves that fatten and thin the profile */
#define SHIFT_SPREAD 0.06F /* of the height, by which the belly moves */
#define POINT_SPREAD 0.025F
#define FOOT_SPREAD 0.15F
#define WALL_SPREAD 0.12F

static float
factor(OstRandom *random, float spread)
{
  return 1 + ost_random_range(random, -spread, spread);
}

static GArray *
read_polygon(const char *form, const char *key, float width, float height)
{
  g_autoptr(GArray) numbers = ost_description_numbers(ost_description_forms(), form, key);
  const float *n = (const float *)numbers->data;
  GArray *curve = ost_curve_new();

  for (guint i = 0; i + 1 < numbers->len; i += 2)
    ost_curve_add(curve, (OstVec3){n[i] * width, 0, n[i + 1] * height}, 0);
  return curve;
}

static void
vary(GArray *polygon, OstRandom *random)
{
  float height = ost_curve_knot(polygon, polygon->len - 1)->position.z;
  float shift = factor(random, SHIFT_SPREAD) - 1, swells[3];

  for (guint k = 0; k < G_N_ELEMENTS(swells); k++)
    swells[k] = factor(random, SWELL_SPREAD) - 1;
  for (guint i = 0; i < polygon->len; i++) {
    OstVec3 *p = &ost_curve_knot(polygon, i)->position;
    float phase = OST_PI * p->z / height;

    p->x *= factor(random, POINT_SPREAD) + swells[0] * cosf(phase) + swells[1] * cosf(2 * phase) +
            swells[2] * sinf(2 * phase) / 2;
    p->z += height * shift * sinf(phase);
  }
}

/* Each knot is the mean of a stretch as long as the wall is thick, so that no corner is too sharp
 * for the wall to go round. */
static GArray *
make_middle(const char *form, float size, OstRandom *random)
{
  g_autoptr(GArray) body = read_polygon(form, "body", size * factor(random, WIDTH_SPREAD), size);
  float heft = sqrtf(size) * factor(random, WALL_SPREAD);
  float wall = heft * ost_description_number(ost_description_forms(), form, "wall", 0);
  float lip = heft * ost_description_number(ost_description_forms(), form, "lip", 0);
  GArray *middle = ost_curve_new();

  vary(body, random);
  ost_curve_round(body);
  ost_curve_measure(body, 0);
  float reach = wall * ost_curve_knot(body, 1)->u /
                ost_distance(ost_curve_knot(body, 0)->position, ost_curve_knot(body, 1)->position);

  for (guint i = 0; i < N_KNOTS; i++) {
    float u = i / (N_KNOTS - 1.0F), swell = MAX(0, (u - LIP_START) / (1 - LIP_START));
    float step = fminf(reach, MIN(u, 1 - u)) / 4;
    OstVec3 sum = {};

    for (int k = -4; k <= 4; k++)
      sum = ost_add(sum, ost_curve_at(body, u + k * step).position);
    ost_curve_add(middle, ost_scale(sum, 1 / 9.0F),
                  wall + (lip - wall) * swell * swell * (3 - 2 * swell));
  }
  return middle;
}

OstVec3
ost_synthetic_section_normal(const OstSyntheticSection *section, guint i)
{
  OstVec3 along = ost_curve_direction(section->middle, i);

  return i ? (OstVec3){along.z, 0, -along.x} : (OstVec3){0, 0, -1};
}

/* `side` is 1 for the outer face and -1 for the inner. */
static OstVec3
face_at(const OstSyntheticSection *section, guint i, float side)
{
  const OstKnot *knot = ost_curve_knot(section->middle, i);

  return ost_add_scaled(knot->position, ost_synthetic_section_normal(section, i),
                        side * knot->value / 2);
}

/* Hangs the foot from the outer face, and returns the first knot of the wall that it leaves bare.
 */
static guint
add_foot(OstSyntheticSection *section, const char *form, OstRandom *random)
{
  float width = section->size * factor(random, FOOT_SPREAD);
  g_autoptr(GArray) foot =
      read_polygon(form, "foot", width, section->size * factor(random, FOOT_SPREAD));
  guint join = 0;

  if (foot->len == 0)
    return 0;
  OstVec3 *top = &ost_curve_knot(foot, foot->len - 1)->position;

  while (join < N_KNOTS / 2 && face_at(section, join, 1).x < top->x)
    join++;
  /* The hollow of the foot must stay below the body. */
  float floor = face_at(section, 0, 1).z, rise = face_at(section, join, 1).z - floor;
  float drop = MAX(top->z, rise + ost_curve_knot(foot, 0)->position.z) - rise - floor;

  *top = ost_add(face_at(section, join, 1), (OstVec3){0, 0, drop});
  ost_curve_round(foot);
  for (guint i = 0; i < foot->len; i++)
    ost_curve_add(section->surface,
                  ost_sub(ost_curve_knot(foot, i)->position, (OstVec3){0, 0, drop}), -1);
  return join + 1;
}

OstSyntheticSection
ost_synthetic_section(const char *form, OstRandom *random)
{
  OstSyntheticSection section = {factor(random, SIZE_SPREAD), NULL, ost_curve_new()};

  section.middle = make_middle(form, section.size, random);
  guint first = add_foot(&section, form, random), last = N_KNOTS - 1;
  const OstKnot *rim = ost_curve_knot(section.middle, last);

  for (guint i = first; i <= last; i++)
    ost_curve_add(section.surface, face_at(&section, i, 1), (float)(i - first) / (last - first));
  for (guint i = 1; i < N_LIP_KNOTS; i++) {
    float angle = OST_PI * i / N_LIP_KNOTS;

    ost_curve_add(section.surface,
                  ost_add_scaled(face_at(&section, last, cosf(angle)),
                                 ost_curve_direction(section.middle, last),
                                 sinf(angle) * rim->value / 2),
                  1);
  }
  for (guint i = 0; i <= last; i++)
    ost_curve_add(section.surface, face_at(&section, last - i, -1), 1 + (float)i / last);
  ost_curve_measure(section.surface, BEND);
  return section;
}

void
ost_synthetic_section_clear(OstSyntheticSection *section)
{
  g_array_unref(section->middle);
  g_array_unref(section->surface);
}
