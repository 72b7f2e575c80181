/* How well rim sherds give the rim diameter of the vessels that they were cut from.
 *
 *   bench-rims [--degrees 60] [--depth 0.33] [--seed 1] [--list] [FILE...]
 *
 * Without files it takes synthetic vessels. The truth is the diameter measured on the whole vessel,
 * which must be round: its rim is complete, and varies by less than ROUND. */
#include "base/sort.h"
#include "formats/formats.h"
#include "mesh/measure.h"
#include "mesh/simplify.h"
#include "mesh/slice.h"
#include "support/rim-sherd.h"
#include "synthetic/synthetic.h"

#define ROUND 0.05
#define SHERDS_PER_VESSEL 6
#define VESSELS_PER_FORM 2

static double degrees = 60, depth = 1 / 3.0;
static int seed = 1;
static gboolean list;

typedef struct {
  guint n_vessels, n_round, n_sherds, n_covered, n_false_rims;
  GArray *errors, *uncertainties;
} Tally;

/* Whether a sherd from lower down, sawn off aslant, is taken beyond doubt to have a rim. */
static gboolean
finds_false_rim(const OstMesh *standing, float height, gboolean walled, OstRandom *random)
{
  OstVec3 down = ost_normalise((OstVec3){0.25F, 0, -1});
  g_autoptr(OstMesh) body =
      ost_mesh_slice(standing, (OstPlane){down, 0.6F * height * down.z}, walled);
  g_autoptr(OstMesh) sherd = NULL;
  g_autoptr(OstMeasures) measures = NULL;

  body->n_caps = 0;
  sherd = test_rim_sherd(body, 0.6F * height, degrees, 0.4F * height, walled, random, &(OstPose){});
  measures = sherd->n_vertices > 0 ? ost_measure(sherd, NULL, FALSE) : NULL;
  return measures && !measures->rim_is_guess &&
         !isnan(measures->quantities[OST_RIM_DIAMETER].value);
}

static void
try_vessel(const char *name, const OstMesh *mesh, Tally *tally)
{
  g_autoptr(OstMeasures) whole = ost_measure(mesh, NULL, FALSE);
  g_autoptr(OstMesh) standing = ost_mesh_copy(mesh);
  OstQuantity truth = whole->quantities[OST_RIM_DIAMETER];
  float height = whole->quantities[OST_HEIGHT].value;
  OstRandom random = {1000 * seed + tally->n_vessels++};

  if (list)
    g_print("%s: %.4g ± %.2g, share %.2f\n", name, truth.value, truth.uncertainty,
            whole->quantities[OST_RIM_SHARE].value);
  if (!(whole->quantities[OST_RIM_SHARE].value > 0.95 && truth.uncertainty < ROUND * truth.value))
    return;
  tally->n_round++;
  ost_mesh_transform(standing, &whole->stance);
  for (guint i = 0; i < SHERDS_PER_VESSEL; i++) {
    OstPose pose;
    g_autoptr(OstMesh) sherd = test_rim_sherd(standing, height, degrees, depth * height,
                                              whole->profile->walled, &random, &pose);
    g_autoptr(OstMeasures) measures = ost_measure(sherd, NULL, FALSE);
    OstQuantity found = measures->quantities[OST_RIM_DIAMETER];
    float error = fabs(found.value / truth.value - 1), relative = found.uncertainty / truth.value;
    float upright = ost_dot(measures->stance.rotation.z, ost_mat3_transpose(pose.rotation).z);

    if (list)
      g_print("  %+6.1f%% ± %4.1f%%, %s %.0f° off\n", 100 * (found.value / truth.value - 1),
              100 * relative, measures->has_axis ? "axis" : "no axis",
              acosf(CLAMP(upright, -1, 1)) * 180 / G_PI);
    tally->n_sherds++;
    if (!isnan(error)) {
      g_array_append_val(tally->errors, error);
      g_array_append_val(tally->uncertainties, relative);
      tally->n_covered += error <= relative;
    }
  }
  tally->n_false_rims += finds_false_rim(standing, height, whole->profile->walled, &random);
}

static float
percentile(const GArray *values, float share)
{
  return values->len ? 100 * ost_quantile((const float *)values->data, values->len, share) : NAN;
}

int
main(int argc, char **argv)
{
  const GOptionEntry entries[] = {
      {"degrees", 0, 0, G_OPTION_ARG_DOUBLE, &degrees, "How much of the rim a sherd has"},
      {"depth", 0, 0, G_OPTION_ARG_DOUBLE, &depth, "Its share of the vessel's height"},
      {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Chooses the vessels and the cuts"},
      {"list", 0, 0, G_OPTION_ARG_NONE, &list, "Print every sherd"},
      {NULL}};
  g_autoptr(GOptionContext) context = g_option_context_new("[FILE...]");
  g_autoptr(GArray) errors = g_array_new(FALSE, FALSE, sizeof(float));
  g_autoptr(GArray) uncertainties = g_array_new(FALSE, FALSE, sizeof(float));
  g_autoptr(GError) error = NULL;
  Tally tally = {.errors = errors, .uncertainties = uncertainties};

  g_option_context_add_main_entries(context, entries, NULL);
  g_option_context_parse(context, &argc, &argv, &error);
  for (int i = 1; i < argc && !error; i++) {
    g_autoptr(OstMesh) scan = ost_mesh_read(argv[i], NULL, NULL, &error);
    g_autoptr(OstMesh) mesh = scan ? ost_mesh_working(scan) : NULL;

    if (mesh)
      try_vessel(argv[i], mesh, &tally);
  }
  if (error) {
    g_printerr("%s\n", error->message);
    return 1;
  }
  for (guint i = 0; argc == 1 && i < VESSELS_PER_FORM * ost_synthetic_n_forms(); i++) {
    guint form = i / VESSELS_PER_FORM;
    g_autoptr(OstMesh) mesh = ost_synthetic_vessel(form, 100 * seed + i, OST_SYNTHETIC_SIDES);

    try_vessel(ost_synthetic_form_name(form), mesh, &tally);
  }
  g_print("%u of %u vessels are round; %u of their %u sherds get a rim diameter (%.0f%%)\n",
          tally.n_round, tally.n_vessels, errors->len, tally.n_sherds,
          100.0 * errors->len / MAX(tally.n_sherds, 1));
  g_print("error: median %.2f%%, 90th percentile %.1f%%\n", percentile(errors, 0.5F),
          percentile(errors, 0.9F));
  g_print("stated uncertainty: median %.1f%%; it holds the truth for %.0f%%\n",
          percentile(uncertainties, 0.5F), 100.0 * tally.n_covered / MAX(errors->len, 1));
  g_print("%u of %u body sherds are taken beyond doubt to have a rim\n", tally.n_false_rims,
          tally.n_round);
  return 0;
}
