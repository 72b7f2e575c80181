/* The sample collection: the first seeds of every form, and sherds of a few of them. */
#include "base/random.h"
#include "synthetic/synthetic.h"

#define PER_FORM 8
#define SHERD_SHARE 0.1F

/* Every so many vessels has a sherd; being prime to PER_FORM, it passes through forms and wares. */
#define SHERD_STRIDE 17

static guint
count_vessels(void)
{
  return ost_synthetic_n_forms() * PER_FORM;
}

guint
ost_synthetic_n_samples(void)
{
  return count_vessels() + (count_vessels() + SHERD_STRIDE - 1) / SHERD_STRIDE;
}

/* The vessel that sample i is, or is a sherd of. */
static guint
source_of(guint i)
{
  return i < count_vessels() ? i : (i - count_vessels()) * SHERD_STRIDE;
}

char *
ost_synthetic_sample_path(guint i)
{
  const char *form = ost_synthetic_form_name(source_of(i) / PER_FORM);
  g_autofree char *stem = g_strdelimit(g_ascii_strdown(form, -1), " ", '-');
  guint number = source_of(i) % PER_FORM + 1;

  if (i < count_vessels())
    return g_strdup_printf(OST_SAMPLE_VESSELS "/%s/%s-%02u", form, stem, number);
  return g_strdup_printf(OST_SAMPLE_SHERDS "/sherd-of-%s-%02u", stem, number);
}

OstMesh *
ost_synthetic_sample(guint i)
{
  g_autoptr(OstMesh) vessel =
      ost_synthetic_vessel(source_of(i) / PER_FORM, source_of(i) % PER_FORM, OST_SYNTHETIC_SIDES);

  if (i < count_vessels())
    return g_steal_pointer(&vessel);
  OstMesh *sherd = ost_synthetic_sherd(vessel, i, SHERD_SHARE);
  OstRandom random = {i};

  ost_mesh_transform(sherd, &(OstPose){ost_random_rotation(&random), 1});
  return sherd;
}
