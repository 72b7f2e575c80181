/* A rim is level along its length, and its lip turns over smoothly. A break wanders, and meets the
 * faces at corners. The edge's level is the height on which most profiles end; from those the rim
 * is followed for as long as it runs on gently, since a hand-made one rises and falls. */
#include "mesh/rim.h"

#include "base/sort.h"

/* The lip is the end of the wall, as deep as this share of its thickness, or of its radius. */
#define LIP_DEPTH 0.6F
#define THIN_LIP_DEPTH 0.004F
/* A rounded lip turns by less than this, in radians, within this share of the wall's thickness. */
#define CORNER_LENGTH 0.15F
#define CORNER 1.15F
#define LIP_SQUARE 0.6F
/* An end narrower than this share of the greatest radius is the top of a dome or a lid. */
#define NARROWEST_MOUTH 0.1F
/* As shares of the edge's chord: the band that is level, and the median departure from level that
 * a rounded lip, and any other edge, may have. */
#define LEVEL_BAND 0.02F
#define ROUNDED_WAVE 0.03F
#define PLAIN_WAVE 0.008F
/* The steepest slope along which a rounded lip, and any other edge, is followed. */
#define ROUNDED_SLOPE 0.5F
#define PLAIN_SLOPE 0.15F
/* The least shares of the profiles that end on a rounded lip, and on any other rim. */
#define ROUNDED_SHARE 0.2F
#define PLAIN_SHARE 0.45F
/* Any curved break is level for a little way at its top. So a rim of fewer radians than this must
 * also be the greater part of the piece's width. */
#define SHORT_RIM 0.5F
#define SHORT_SHARE 0.5F
#define TURNED_SHARE 0.25F

OstProfilePoint
ost_rim_edge(const OstProfile *profile, float up)
{
  OstProfilePoint end = profile->points[ost_profile_end(profile, up)];
  float depth = MAX(LIP_DEPTH * profile->thickness, THIN_LIP_DEPTH * end.r);

  end.r = ost_profile_reach(profile, end.z - up * depth, up);
  return end;
}

static float
turn_near(const OstProfile *profile, guint from, float length)
{
  float turn = 0;

  for (guint i = from; i < profile->n_points &&
                       ost_profile_step(profile->points[from], profile->points[i]) <= length;
       i++)
    turn += ost_profile_turn(profile, i);
  return turn;
}

static float
judge_lip(const OstProfile *profile, float up)
{
  guint end = ost_profile_end(profile, up), n = profile->n_points;
  OstProfilePoint crest = profile->points[end];
  float depth = MAX(LIP_DEPTH / 2 * profile->thickness, THIN_LIP_DEPTH * crest.r), lip = 1;

  if (ost_profile_reach(profile, crest.z - up * depth, up) <
      NARROWEST_MOUTH * ost_profile_reach(profile, -INFINITY, 1))
    return 0;
  for (guint i = 0; i < n; i++) {
    OstProfilePoint p = profile->points[i];

    if (up * (crest.z - p.z) > depth)
      continue;
    if (p.flags & OST_PROFILE_CUT || p.r == 0)
      return 0;
    if ((p.flags | profile->points[(i + n - 1) % n].flags) & OST_PROFILE_GAP)
      lip = MIN(lip, profile->walled ? OST_LIP_OPEN / 3 : OST_LIP_OPEN);
    else if (turn_near(profile, i, CORNER_LENGTH * profile->thickness) > CORNER)
      lip = MIN(lip, LIP_SQUARE);
  }
  return lip;
}

static float
chord(float radius, float angle)
{
  return 2 * radius * sinf(MIN(angle, OST_PI) / 2);
}

/* The profiles that end within the band about the best level. */
static guint64
find_level(const OstProfilePoint *edges, const float *lips, guint n, float span)
{
  guint64 best = 0;
  float most = 0;

  for (guint seed = 0; seed < n; seed++) {
    float band = LEVEL_BAND * chord(edges[seed].r, span), votes = 0;
    guint64 members = 0;

    for (guint k = 0; k < n && lips[seed] > 0; k++)
      if (lips[k] > 0 && fabsf(edges[k].z - edges[seed].z) <= band &&
          fabsf(edges[k].r - edges[seed].r) <= 4 * band) {
        members |= 1ULL << k;
        votes += lips[k];
      }
    if (votes > most) {
      most = votes;
      best = members;
    }
  }
  return best;
}

static guint64
follow(const OstProfilePoint *edges, const float *lips, guint n, float step, guint64 members)
{
  gboolean round = n * step > OST_TAU - step / 2;

  for (guint64 before = 0; before != members;) {
    before = members;
    for (guint a = 0; a + !round < n; a++) {
      guint b = (a + 1) % n;
      guint64 pair = 1ULL << a | 1ULL << b;
      float lip = MIN(lips[a], lips[b]), arc = step * edges[a].r;

      if (members & pair && lip > 0 && fabsf(edges[a].r - edges[b].r) < arc &&
          fabsf(edges[a].z - edges[b].z) < (lip == 1 ? ROUNDED_SLOPE : PLAIN_SLOPE) * arc)
        members |= pair;
    }
  }
  return members;
}

/* A scan of the outside alone passes over the lip here, and stops on top of it there. A break in a
 * single skin never turns over, so a few such profiles speak for the rest. */
static void
credit_open_lips(const GPtrArray *profiles, float *lips)
{
  guint64 open = 0;
  guint n_turned = 0;

  for (guint k = 0; k < profiles->len; k++) {
    const OstProfile *profile = profiles->pdata[k];

    if (lips[k] > 0 && !profile->walled &&
        profile->points[profile->n_points - 1].flags & OST_PROFILE_GAP) {
      open |= 1ULL << k;
      n_turned += lips[k] > OST_LIP_OPEN;
    }
  }
  for (guint k = 0; k < profiles->len && n_turned > TURNED_SHARE * profiles->len; k++)
    lips[k] = open >> k & 1 ? 1 : lips[k];
}

OstRim
ost_rim_find(const GPtrArray *profiles, float step, float up)
{
  OstProfilePoint edges[OST_MAX_PROFILES] = {};
  float lips[OST_MAX_PROFILES] = {}, waves[OST_MAX_PROFILES], radius = 0, length, share;
  guint n = profiles->len, n_waves = 0;
  gboolean rounded;
  OstRim rim = {};

  for (guint k = 0; k < n; k++)
    if (((const OstProfile *)profiles->pdata[k])->n_points > 0) {
      edges[k] = ost_rim_edge(profiles->pdata[k], up);
      lips[k] = judge_lip(profiles->pdata[k], up);
    }
  credit_open_lips(profiles, lips);
  rim.members = follow(edges, lips, n, step, find_level(edges, lips, n, n * step));
  rim.n_members = __builtin_popcountll(rim.members);
  if (rim.n_members < 3)
    return (OstRim){};
  for (guint k = 0; k < n; k++)
    if (rim.members >> k & 1) {
      rim.z += edges[k].z / rim.n_members;
      rim.lip += lips[k] / rim.n_members;
      radius += edges[k].r / rim.n_members;
    }
  length = chord(radius, rim.n_members * step);
  for (guint k = 0; k < n; k++)
    if (rim.members >> k & 1)
      waves[n_waves++] = fabsf(edges[k].z - rim.z);
    else
      rim.n_hidden += lips[k] > 0 && up * (edges[k].z - rim.z) > -LEVEL_BAND * length;

  /* An edge that can be followed most of the way round is a rim, however it waves. */
  rounded = rim.lip > OST_LIP_ROUNDED;
  share = (float)rim.n_members / n;
  rim.level =
      rim.lip > OST_LIP_OPEN / 2 && rim.n_hidden < 2 * rim.n_members &&
      (rim.n_members * step >= SHORT_RIM || share >= SHORT_SHARE) &&
      (rim.n_members * step > OST_TAU * 2 / 3 ||
       (share >= (rounded ? ROUNDED_SHARE : PLAIN_SHARE) &&
        ost_quantile(waves, n_waves, 0.5F) < (rounded ? ROUNDED_WAVE : PLAIN_WAVE) * length));
  return rim;
}
