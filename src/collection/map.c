/* Embeds the graph of nearest neighbours in the plane, in the manner of LargeVis and UMAP. With
 * q = 1 / (1 + d^2) for two places d apart, gradient steps raise log q for neighbours and
 * log (1 - q) for a few random pairs, which stand for all the others. Each member then takes the
 * nearest free cell of a honeycomb. */
#include "collection/map.h"

#include "base/i18n.h"
#include "base/random.h"
#include "base/sort.h"

#define NEIGHBOURS 12
#define EPOCHS 200
#define REPELLED 4        /* random pairs for each pair of neighbours */
#define GREATEST_STEP 4.F /* keeps a close pair from flinging itself apart */
#define START_SPREAD 10.F
#define SMOOTHINGS 40
#define CELLS_EACH 3.F /* the honeycomb is mostly empty, so that groups stand apart */
#define ASPECT 1.25F   /* windows are wider than high */
#define ROW_HEIGHT 0.8660254F

typedef struct {
  guint n;
  guint members[NEIGHBOURS];
} Near;

static Near *
find_neighbours(const OstIndex *index)
{
  Near *near = g_new(Near, index->n_members);

  for (guint i = 0; i < index->n_members; i++) {
    OstMatch matches[NEIGHBOURS];

    near[i].n = index->method->neighbours(index, i, matches, NEIGHBOURS);
    for (guint k = 0; k < near[i].n; k++)
      near[i].members[k] = matches[k].member;
  }
  return near;
}

/* Stretches the places over a box, but for the few furthest, which are brought to its edge. */
static void
fit_box(OstMap *map, float width, float height)
{
  const float strays = 0.005F;
  guint n = map->n_places;
  g_autofree float *xs = g_new(float, n);
  g_autofree float *ys = g_new(float, n);

  for (guint i = 0; i < n; i++) {
    xs[i] = map->places[i].x;
    ys[i] = map->places[i].y;
  }
  OstMapPlace low = {ost_quantile(xs, n, strays), ost_quantile(ys, n, strays)};
  OstMapPlace high = {ost_quantile(xs, n, 1 - strays), ost_quantile(ys, n, 1 - strays)};

  /* fmaxf() passes over the NaN of a box without extent. */
  for (guint i = 0; i < n; i++)
    map->places[i] = (OstMapPlace){width * fminf(1, fmaxf(0, (xs[i] - low.x) / (high.x - low.x))),
                                   height * fminf(1, fmaxf(0, (ys[i] - low.y) / (high.y - low.y)))};
}

/* Random places, drawn towards their neighbours' mean: what is left is the graph's coarse shape. */
static void
start(OstMap *map, const Near *near, OstRandom *random)
{
  OstMapPlace *p = map->places;

  for (guint i = 0; i < map->n_places; i++) {
    p[i].x = ost_random_range(random, 0, 1);
    p[i].y = ost_random_range(random, 0, 1);
  }
  for (guint pass = 0; pass < SMOOTHINGS; pass++)
    for (guint i = 0; i < map->n_places; i++)
      for (guint k = 0; k < near[i].n; k++) {
        p[i].x += (p[near[i].members[k]].x - p[i].x) / NEIGHBOURS;
        p[i].y += (p[near[i].members[k]].y - p[i].y) / NEIGHBOURS;
      }
  fit_box(map, START_SPREAD, START_SPREAD);
  for (guint i = 0; i < map->n_places; i++) {
    p[i].x += ost_random_range(random, -0.1F, 0.1F);
    p[i].y += ost_random_range(random, -0.1F, 0.1F);
  }
}

static void
step(OstMapPlace *a, OstMapPlace *b, gboolean attract, float rate)
{
  float dx = a->x - b->x, dy = a->y - b->y, squared = dx * dx + dy * dy;
  float force = (attract ? -2 : 2 / (0.01F + squared)) / (1 + squared);

  dx = rate * CLAMP(force * dx, -GREATEST_STEP, GREATEST_STEP);
  dy = rate * CLAMP(force * dy, -GREATEST_STEP, GREATEST_STEP);
  *a = (OstMapPlace){a->x + dx, a->y + dy};
  if (attract)
    *b = (OstMapPlace){b->x - dx, b->y - dy};
}

static void
run_epoch(OstMap *map, const Near *near, guint epoch, OstRandom *random)
{
  float rate = 0.5F * (EPOCHS - epoch) / EPOCHS;
  OstMapPlace *p = map->places;
  /* A small collection has small groups, beyond which neighbours are hardly alike. */
  guint n_alike = MAX(4, (guint)sqrtf(map->n_places) / 2);

  for (guint i = 0; i < map->n_places; i++)
    for (guint k = 0; k < near[i].n; k++) {
      /* Further neighbours count for less: they pull in fewer epochs. */
      if (epoch % (1 + (k < n_alike ? k / 3 : 5 * k)) != 0)
        continue;
      step(&p[i], &p[near[i].members[k]], TRUE, rate);
      for (guint r = 0; r < REPELLED; r++)
        step(&p[i], &p[ost_random_below(random, map->n_places)], FALSE, rate);
    }
}

typedef struct {
  int columns, rows;
  guint8 *taken;
} Honeycomb;

static OstMapPlace
take_cell(Honeycomb *comb, OstMapPlace wanted)
{
  int column = (int)wanted.x, row = (int)(wanted.y / ROW_HEIGHT), cell = 0;
  float least = INFINITY;
  OstMapPlace best = {};

  /* Square rings of cells, outwards, until none can be nearer than the best. */
  for (int ring = 0; (ring - 2) * ROW_HEIGHT < least; ring++)
    for (int r = MAX(row - ring, 0); r <= MIN(row + ring, comb->rows - 1); r++)
      for (int c = column - ring; c <= column + ring; c += ABS(r - row) == ring ? 1 : 2 * ring) {
        if (c < 0 || c >= comb->columns || comb->taken[r * comb->columns + c])
          continue;
        OstMapPlace place = {c + (r % 2) * 0.5F, r * ROW_HEIGHT};
        float distance = hypotf(place.x - wanted.x, place.y - wanted.y);

        if (distance < least) {
          least = distance;
          best = place;
          cell = r * comb->columns + c;
        }
      }
  comb->taken[cell] = TRUE;
  return best;
}

static void
spread(OstMap *map)
{
  float height = sqrtf(CELLS_EACH * map->n_places * ROW_HEIGHT / ASPECT), width = ASPECT * height;
  /* The margin lets a group at the edge grow round. */
  float margin = 1 + height / 8;
  Honeycomb comb = {(int)(width + 2 * margin), (int)((height + 2 * margin) / ROW_HEIGHT)};
  g_autofree guint8 *taken = comb.taken = g_new0(guint8, comb.columns * comb.rows);
  OstMapPlace *p = map->places, low = {INFINITY, INFINITY};

  fit_box(map, width, height);
  for (guint i = 0; i < map->n_places; i++) {
    p[i] = take_cell(&comb, (OstMapPlace){p[i].x + margin, p[i].y + margin});
    low = (OstMapPlace){fminf(low.x, p[i].x), fminf(low.y, p[i].y)};
  }
  for (guint i = 0; i < map->n_places; i++) {
    p[i] = (OstMapPlace){p[i].x - low.x, p[i].y - low.y};
    map->width = fmaxf(map->width, p[i].x);
    map->height = fmaxf(map->height, p[i].y);
  }
}

OstMap *
ost_map_new(const OstIndex *index, const OstProgress *progress, GError **error)
{
  g_autoptr(OstMap) map = g_malloc0(sizeof(OstMap) + index->n_members * sizeof(OstMapPlace));
  g_autofree Near *near = find_neighbours(index);
  OstRandom random = {1};

  map->n_places = index->n_members;
  if (map->n_places == 0)
    return g_steal_pointer(&map);
  start(map, near, &random);
  for (guint epoch = 0; epoch < EPOCHS; epoch++) {
    if (ost_progress_cancelled(progress, error))
      return NULL;
    ost_progress_report(progress, _("Laying out the map"), epoch, EPOCHS);
    run_epoch(map, near, epoch, &random);
  }
  spread(map);
  return g_steal_pointer(&map);
}
