#include "base/random.h"
#include "collection/map.h"

#define GROUP 50

/* Member i belongs to group i modulo the number of groups, and its neighbours are of that group. */
static guint
count_groups(guint n_members)
{
  return MAX(1, n_members / GROUP);
}

static guint
neighbours(const OstIndex *index, guint member, OstMatch *matches, guint most)
{
  guint groups = count_groups(index->n_members), size = index->n_members / groups;
  guint n = MIN(most, size - 1);
  OstRandom random = {member};

  for (guint k = 0; k < n; k++)
    matches[k].member =
        (member + groups * (1 + ost_random_below(&random, size - 1))) % index->n_members;
  return n;
}

static OstMap *
lay_out(guint n_members, const OstProgress *progress, GError **error)
{
  static const OstMethod method = {.neighbours = neighbours};

  return ost_map_new(&(OstIndex){.method = &method, .n_members = n_members}, progress, error);
}

static void
test_groups(gconstpointer data)
{
  guint n = GPOINTER_TO_UINT(data), with_own_group = 0;
  g_autoptr(OstMap) map = lay_out(n, NULL, NULL);

  g_assert_cmpuint(map->n_places, ==, n);
  for (guint i = 0; i < n; i++) {
    OstMapPlace p = map->places[i];
    float least = INFINITY;
    guint nearest = i;

    g_assert_true(p.x >= 0 && p.x <= map->width && p.y >= 0 && p.y <= map->height);
    for (guint j = 0; j < n; j++) {
      float distance = hypotf(map->places[j].x - p.x, map->places[j].y - p.y);

      if (j != i && distance < least) {
        least = distance;
        nearest = j;
      }
    }
    g_assert_cmpfloat(least, >, 0.999);
    with_own_group += nearest % count_groups(n) == i % count_groups(n);
  }
  g_assert_cmpuint(with_own_group, >=, n * 9 / 10);
}

static void
test_repeats(void)
{
  g_autoptr(OstMap) first = lay_out(200, NULL, NULL);
  g_autoptr(OstMap) second = lay_out(200, NULL, NULL);

  g_assert_cmpmem(first->places, 200 * sizeof(OstMapPlace), second->places,
                  200 * sizeof(OstMapPlace));
}

static void
test_cancel(void)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;

  g_cancellable_cancel(cancellable);
  g_assert_null(lay_out(200, &(OstProgress){cancellable}, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main(int argc, char **argv)
{
  static const guint sizes[] = {0, 1, 2, 3, 1000, 10000};

  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(sizes) - !g_test_slow(); i++) {
    g_autofree char *name = g_strdup_printf("/map/groups/%u", sizes[i]);

    g_test_add_data_func(name, GUINT_TO_POINTER(sizes[i]), test_groups);
  }
  g_test_add_func("/map/repeats", test_repeats);
  g_test_add_func("/map/cancel", test_cancel);
  return g_test_run();
}
