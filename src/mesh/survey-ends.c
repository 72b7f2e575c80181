#include "mesh/survey-ends.h"

/* A floor comes nearer to the axis than this share of the greatest radius, and is then level. */
#define FLOOR_RADIUS 0.15F
#define FLOOR_SLOPE 0.7F
/* A hole in it, as in a flowerpot, is no wider than this share. */
#define PIERCED_RADIUS 0.2F
/* A slab is shallower than this share of its radius; a plate is wider than so many thicknesses. */
#define SLAB_DEPTH 0.35F
#define PLATE_RADIUS 7
/* A sheet is shallower than this share of its size. */
#define FLAT_DEPTH 0.1F

static gboolean
ends_in_floor(const OstProfile *profile)
{
  OstProfilePoint low, high;

  ost_profile_bounds(profile, &low, &high);
  for (guint i = 0; i + 1 < profile->n_points; i++) {
    OstProfilePoint a = profile->points[i], b = profile->points[i + 1];

    /* The wall of a narrow neck is near the axis too, but the profile does not end there. */
    if (MIN(a.r, b.r) <= low.r && low.r < FLOOR_RADIUS * high.r &&
        (low.r == 0 || fabsf(a.z - b.z) < FLOOR_SLOPE * fabsf(a.r - b.r)) &&
        (a.flags | b.flags | profile->points[i ? i - 1 : profile->n_points - 1].flags) &
            OST_PROFILE_GAP)
      return TRUE;
  }
  return FALSE;
}

gboolean
ost_profile_has_floor(const OstProfile *profile)
{
  OstProfilePoint low, high, innermost = {};

  ost_profile_bounds(profile, &low, &high);
  ost_profile_distance(profile, (OstProfilePoint){0, low.z}, &innermost);
  return ends_in_floor(profile) ||
         (innermost.r < PIERCED_RADIUS * high.r && innermost.z - low.z < PIERCED_RADIUS * high.r);
}

float
ost_survey_floor_share(const OstSurvey *survey, float up)
{
  guint n = 0;

  for (guint k = 0; k < survey->profiles->len; k++) {
    const OstProfile *profile = survey->profiles->pdata[k];
    OstProfilePoint low, high;

    ost_profile_bounds(profile, &low, &high);
    for (guint i = 0; i < profile->n_points; i++)
      if (profile->points[i].r <= low.r) {
        n += up * (profile->points[i].z - (low.z + high.z) / 2) < 0 && ends_in_floor(profile);
        break;
      }
  }
  return (float)n / survey->profiles->len;
}

/* For want of better: a neck is near the top, or else a shoulder is, or else the steeper end. */
static float
guess_up(const OstSurvey *survey)
{
  enum {
    LAST = 11
  };
  float votes = 0;

  for (guint k = 0; k < survey->profiles->len; k++) {
    const OstProfile *profile = survey->profiles->pdata[k];
    OstProfilePoint low, high;
    guint neck = 0, belly = 0;
    float radii[LAST + 1], inner;
    gboolean upright;

    ost_profile_bounds(profile, &low, &high);
    for (guint i = 0; i <= LAST; i++) {
      float z = low.z + (high.z - low.z) * (i + 0.5F) / (LAST + 1);

      ost_profile_span(profile, z, &inner, &radii[i]);
      neck = radii[i] < radii[neck] ? i : neck;
      belly = radii[i] > radii[belly] ? i : belly;
    }
    if (neck > 0 && neck < LAST)
      upright = neck > (belly > 0 && belly < LAST ? belly : LAST / 2);
    else if (belly > 0 && belly < LAST)
      upright = belly > LAST / 2;
    else
      upright = fabsf(radii[1] - radii[0]) > fabsf(radii[LAST] - radii[LAST - 1]);
    votes += (upright ? 1 : -1) * (high.z - low.z) * (high.z - low.z);
  }
  return votes < 0 ? -1 : 1;
}

float
ost_survey_find_up(OstSurvey *survey)
{
  OstRim upper = ost_rim_find(survey->profiles, survey->step, 1);
  OstRim lower = ost_rim_find(survey->profiles, survey->step, -1);
  float floors = ost_survey_floor_share(survey, 1) - ost_survey_floor_share(survey, -1);
  float rims = upper.lip * (upper.level ? 1 : 0.4F) - lower.lip * (lower.level ? 1 : 0.4F);

  survey->up_is_guess = FALSE;
  if (fabsf(floors) > 0.1F)
    return copysignf(1, floors);
  if ((upper.level || lower.level) && fabsf(rims) > OST_LIP_OPEN / 3)
    return copysignf(1, rims);
  survey->up_is_guess = TRUE;
  return guess_up(survey);
}

gboolean
ost_survey_is_slab(const OstSurvey *survey)
{
  guint n = 0;

  for (guint k = 0; k < survey->profiles->len; k++) {
    const OstProfile *profile = survey->profiles->pdata[k];
    OstProfilePoint low, high, middle = {};

    ost_profile_bounds(profile, &low, &high);
    ost_profile_distance(profile, (OstProfilePoint){-10 * high.r, high.z}, &middle);
    n += low.r < PIERCED_RADIUS * high.r && high.z - middle.z < SLAB_DEPTH * high.r &&
         !(survey->has_rim && survey->rim.lip > OST_LIP_ROUNDED &&
           high.r > PLATE_RADIUS * profile->thickness && profile->walled) &&
         high.z - low.z < high.r;
  }
  return n > survey->profiles->len / 3;
}

gboolean
ost_survey_is_flat(const OstSurvey *survey)
{
  for (guint k = 0; k < survey->profiles->len; k++) {
    const OstProfile *profile = survey->profiles->pdata[k];
    OstProfilePoint low, high;

    ost_profile_bounds(profile, &low, &high);
    if (high.z - low.z - profile->thickness > FLAT_DEPTH * survey->size)
      return FALSE;
  }
  return TRUE;
}
