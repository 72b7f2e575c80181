/* A synthetic sherd is lassoed from the outside of a vessel, by a polygon with ragged sides. */
#include "base/random.h"
#include "mesh/lasso.h"
#include "mesh/sample.h"
#include "synthetic/synthetic.h"

#define N_PLACES 512 /* samples of the surface to choose among */
#define N_CORNERS 6
#define N_STEPS 8           /* along each side */
#define CORNER_SPREAD 0.25F /* of the radius, and of the angle between corners */
#define RAGGEDNESS 0.025F   /* of the radius, at each step */

/* How far a place on the outside of the body faces away from the axis, at the least, and how far
 * from the axis it is, as a share of the mean. Feet, necks and the inside do not qualify. */
#define LEAST_FACING 0.3F
#define LEAST_REACH 0.9F

#define N_ATTEMPTS 3
#define BREAK_WEIGHT 5
#define LEAST_BREAK 0.02 /* with less, the cut met solid clay and found no inner face */
#define MOST_WIDTH 0.7F  /* of a sherd, as a share of the vessel's there */

static float
reach_of(const OstSample *sample)
{
  return hypotf(sample->position.x, sample->position.y);
}

/* Moves the places on the outside of the body to the front, and returns how many there are. */
static guint
keep_outer_places(OstSample *places)
{
  float mean = 0;
  guint n = 0;

  for (guint i = 0; i < N_PLACES; i++)
    mean += reach_of(&places[i]) / N_PLACES;
  for (guint i = 0; i < N_PLACES; i++) {
    OstVec3 p = places[i].position;
    float reach = reach_of(&places[i]);

    if (reach > LEAST_REACH * mean &&
        ost_dot(places[i].normal, (OstVec3){p.x, p.y, 0}) > LEAST_FACING * reach)
      places[n++] = places[i];
  }
  return n;
}

/* About the origin of the xy plane, with an area of about pi. */
static void
draw_outline(OstRandom *random, OstVec3 outline[N_CORNERS * N_STEPS])
{
  OstVec3 corners[N_CORNERS];
  float start = ost_random_range(random, 0, OST_TAU);

  for (int i = 0; i < N_CORNERS; i++) {
    float angle =
        start + OST_TAU * (i + ost_random_range(random, 0, 2 * CORNER_SPREAD)) / N_CORNERS;

    corners[i] = ost_scale((OstVec3){cosf(angle), sinf(angle), 0},
                           1 + ost_random_range(random, -CORNER_SPREAD, CORNER_SPREAD));
  }
  for (int i = 0; i < N_CORNERS; i++) {
    float wander = 0;

    for (int k = 0; k < N_STEPS; k++) {
      float t = (float)k / N_STEPS;

      wander += RAGGEDNESS * ost_random_gaussian(random);
      outline[i * N_STEPS + k] = ost_scale(ost_lerp(corners[i], corners[(i + 1) % N_CORNERS], t),
                                           1 + wander * sinf(OST_PI * t));
    }
  }
}

static OstMesh *
break_at_random(const OstMesh *vessel, const OstSample *places, guint n, float radius,
                OstRandom *random)
{
  OstVec3 centre = places[ost_random_below(random, n)].position, inwards = {};
  OstVec3 outline[N_CORNERS * N_STEPS];

  for (guint i = 0; i < n; i++)
    if (ost_distance(places[i].position, centre) <= radius)
      inwards = ost_sub(inwards, places[i].normal);
  inwards = ost_normalise(inwards);

  /* On a slender vessel the sherd is narrow and tall. */
  float width = fminf(radius, MOST_WIDTH * hypotf(centre.x, centre.y));
  OstVec3 across = ost_normalise(ost_cross(inwards, (OstVec3){0, 0, 1}));

  draw_outline(random, outline);
  for (guint i = 0; i < G_N_ELEMENTS(outline); i++)
    outline[i] = ost_add_scaled(ost_add_scaled(centre, across, width * outline[i].x),
                                ost_cross(across, inwards), radius * radius / width * outline[i].y);
  return ost_mesh_lasso(vessel, outline, G_N_ELEMENTS(outline), inwards, TRUE);
}

/* How far a sherd is from the area asked for, plus the share of it that is break: a cut that grazes
 * the wall leaves a broad face, which no real break has. */
static double
measure_fault(const OstMesh *sherd, double wanted)
{
  OstMesh faces = *sherd;

  faces.n_triangles -= sherd->n_caps;
  double area = ost_mesh_area(&faces), broken = 1 - area / ost_mesh_area(sherd);

  return fabs(area / wanted - 1) + BREAK_WEIGHT * (broken > LEAST_BREAK ? broken : 1);
}

OstMesh *
ost_synthetic_sherd(const OstMesh *vessel, guint seed, float share)
{
  OstRandom random = {seed};
  g_autofree OstSample *places = ost_mesh_sample(vessel, N_PLACES);
  guint n = keep_outer_places(places);
  double wanted = share * ost_mesh_area(vessel);
  float radius = sqrtf(wanted / OST_TAU); /* it has two faces */
  OstMesh *best = NULL;

  for (int attempt = 0; attempt < N_ATTEMPTS; attempt++) {
    g_autoptr(OstMesh) sherd = break_at_random(vessel, places, MAX(n, 1), radius, &random);

    if (!best || measure_fault(sherd, wanted) < measure_fault(best, wanted)) {
      g_clear_pointer(&best, ost_mesh_unref);
      best = g_steal_pointer(&sherd);
    }
  }
  best->n_caps = 0;
  return best;
}
