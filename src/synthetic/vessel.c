/* A synthetic vessel is made true, then finished as a potter's would be: a little out of round,
 * leaning and unevenly fired. Space itself is bent, so walls keep their thickness and parts their
 * place. */
#include "synthetic/description.h"
#include "synthetic/shell.h"
#include "synthetic/synthetic.h"

/* For each unit of a form's `uneven`, the most that it departs from true. */
#define LEAN 0.008F   /* of the height */
#define OVAL 0.0025F  /* of the radius */
#define WOBBLE 0.006F /* of the radius, by which the rim rises and falls */

#define SPOUT_START 0.8F /* the share of the height above which a spout is pulled out */
#define SPOUT_NARROWNESS 6
#define TINT 0.05F
#define N_CLOUD_WAVES 6

static void
bend(OstMesh *mesh, const char *form, const OstSyntheticSection *section, OstRandom *random)
{
  GKeyFile *forms = ost_description_forms();
  float uneven = ost_description_number(forms, form, "uneven", 1);
  float stretch = ost_description_number(forms, form, "stretch", 1);
  float spout = ost_description_number(forms, form, "spout", 0) * section->size;
  float height = ost_curve_knot(section->middle, section->middle->len - 1)->position.z;
  OstVec3 lean = ost_scale(ost_random_direction(random), uneven * LEAN * height);
  OstVec3 phases = ost_scale(ost_random_direction(random), OST_TAU);

  for (guint i = 0; i < mesh->n_vertices; i++) {
    OstVec3 *p = &mesh->positions[i];
    float level = MAX(0, p->z / height), angle = atan2f(p->y, p->x), radius = hypotf(p->x, p->y);
    float swell = 1 + uneven * OVAL * cosf(2 * angle + phases.x + 2 * level);
    float pull = MAX(0, (level - SPOUT_START) / (1 - SPOUT_START));

    pull *= spout * pull * expf(-SPOUT_NARROWNESS * (1 + cosf(angle)));
    *p = (OstVec3){stretch * swell * p->x + lean.x * level * level - pull,
                   swell * p->y + lean.y * level * level,
                   p->z + uneven * WOBBLE * radius * level *
                              (cosf(angle + phases.y) + cosf(2 * angle + phases.z) / 2)};
  }
}

/* Fire clouds are the crests of a sum of plane waves. */
static void
fire(OstMesh *mesh, const char *ware, OstRandom *random)
{
  float clouds = ost_description_number(ost_description_wares(), ware, "clouds", 0);
  float radius = ost_mesh_sphere(mesh).radius, phases[N_CLOUD_WAVES];
  float light = 1 + ost_random_range(random, -TINT, TINT);
  float warmth = 1 + ost_random_range(random, -TINT, TINT);
  OstVec3 waves[N_CLOUD_WAVES];

  for (int k = 0; k < N_CLOUD_WAVES; k++) {
    waves[k] = ost_scale(ost_random_direction(random), (3 + 1.5F * k) / radius);
    phases[k] = ost_random_range(random, 0, OST_TAU);
  }
  for (guint i = 0; i < mesh->n_vertices; i++) {
    OstColour *c = &mesh->colours[i];
    float sum = 0;

    for (int k = 0; k < N_CLOUD_WAVES; k++)
      sum += cosf(ost_dot(waves[k], mesh->positions[i]) + phases[k]);
    float cloud = (1 + sum / N_CLOUD_WAVES) / 2, shade = light * (1 - clouds * cloud * cloud);

    *c = (OstColour){fminf(c->r * shade, 255), fminf(c->g * shade / sqrtf(warmth), 255),
                     fminf(c->b * shade / warmth, 255), c->a};
  }
}

OstMesh *
ost_synthetic_vessel(guint form, guint seed, guint sides)
{
  const char *name = ost_synthetic_form_name(form);
  OstRandom random = {(guint64)g_str_hash(name) << 32 | seed};
  g_auto(GStrv) wares =
      g_key_file_get_string_list(ost_description_forms(), name, "wares", NULL, NULL);
  const char *ware = wares[seed % g_strv_length(wares)];
  g_auto(OstSyntheticSection) section = ost_synthetic_section(name, &random);
  OstMesh *mesh = ost_mesh_new(0, 0);
  OstVec3 low, high;

  sides = MAX(sides, OST_SYNTHETIC_MIN_SIDES);
  ost_shell_add_body(mesh, &section, ware, sides, &random);
  ost_shell_add_parts(mesh, &section, name, ware, sides, &random);
  bend(mesh, name, &section, &random);
  fire(mesh, ware, &random);
  ost_mesh_bounds(mesh, &low, &high);
  ost_mesh_transform(mesh, &(OstPose){OST_MAT3_IDENTITY, 1, {0, 0, -low.z}});
  mesh->unit.metres = 0.001;
  return mesh;
}
