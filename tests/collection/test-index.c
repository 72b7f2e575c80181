/* The index does only the work that a change calls for, and no fault alters a ranking. */
#include "base/parallel.h"
#include "collection/cache.h"
#include "collection/searcher.h"
#include "support/counting.h"
#include "support/scratch.h"
#include "support/solids.h"

#include <fcntl.h>
#include <fts.h>
#include <glib/gstdio.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define N_VESSELS 8

static void
write_vessels(void)
{
  for (guint i = 0; i < N_VESSELS; i++) {
    g_autofree char *name = g_strdup_printf("pots/%s/%u.ply", i % 3 ? "Jar" : "Bowl", i);

    test_scratch_vessel(name, i);
  }
  test_counts = (TestCounts){};
}

static OstCollection *
open_pots(const OstMethod *method)
{
  g_autoptr(GError) error = NULL;
  OstCollection *collection =
      ost_collection_open(test_scratch("pots"), &(OstOpenOptions){.method = method}, NULL, &error);

  g_assert_no_error(error);
  return collection;
}

static char *
print_ranking(const OstSearcher *searcher)
{
  g_autoptr(OstMesh) query = test_sphere(100, 8);
  g_autoptr(OstResults) results = ost_searcher_search(searcher, &(OstSearch){query}, NULL, NULL);
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < results->n_hits; i++)
    g_string_append_printf(text, "%s %a, ", results->hits[i].vessel->relative,
                           results->hits[i].match.distance);
  return g_string_free(text, FALSE);
}

static char *
rank_pots(const OstMethod *method)
{
  g_autoptr(OstCollection) collection = open_pots(method);
  g_autoptr(OstSearcher) searcher = ost_searcher_new(collection, method, NULL, NULL, NULL);

  return print_ranking(searcher);
}

static void
assert_ranking(const OstMethod *method, const char *expected)
{
  g_autofree char *ranking = rank_pots(method);

  g_assert_cmpstr(ranking, ==, expected);
}

/* Brings the index up to date, and checks how many vessels that took. */
static void
assert_describes(const OstMethod *method, guint n)
{
  test_counts.described = 0;
  g_free(rank_pots(method));
  g_assert_cmpuint(test_counts.described, ==, n);
}

static void
assert_as_if_fresh(const OstMethod *method)
{
  g_autofree char *updated = rank_pots(method);

  ost_cache_clear();
  assert_ranking(method, updated);
}

static char *
rank_and_forget(const OstMethod *method)
{
  write_vessels();
  char *ranking = rank_pots(method);

  ost_cache_clear();
  test_counts = (TestCounts){};
  return ranking;
}

static void
test_incremental(void)
{
  const OstMethod *method = &test_plain_method;

  write_vessels();
  assert_describes(method, N_VESSELS);
  assert_describes(method, 0);
  g_assert_cmpuint(test_counts.related, ==, 1);
  test_scratch_move("pots/Jar/1.ply", "pots/Bowl/renamed.ply");
  test_scratch_copy("pots/Jar/2.ply", "pots/Jar/copy.ply");
  test_scratch_remove("pots/Jar/4.ply");
  assert_describes(method, 0);
  test_scratch_vessel("pots/Jar/5.ply", 50);
  test_scratch_vessel("pots/new.ply", 51);
  assert_describes(method, 2);
  assert_as_if_fresh(method);
}

/* Once files have settled they are known by their signatures, which a change of the same size and
 * modification time must still break. */
static void
test_signatures(void)
{
  const char *path = test_scratch_write("pots/a.obj", "v 0 0 0\nv 90 0 0\nv 0 90 0\nf 1 2 3\n");
  struct stat status;

  g_usleep(3 * (gulong)G_USEC_PER_SEC);
  assert_describes(&test_plain_method, 1);
  g_autofree char *cache = ost_cache_get_folder();
  g_autofree char *facts = g_build_filename(cache, "facts", NULL);

  g_assert_no_errno(g_rename(facts, test_scratch("facts")));
  g_autoptr(OstCollection) reopened = open_pots(NULL);

  g_assert_cmpuint(reopened->n_read, ==, 0);
  g_assert_no_errno(stat(path, &status));
  g_assert_true(g_file_set_contents_full(path, "v 0 0 0\nv 80", -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                         NULL)); /* in place */
  g_assert_no_errno(
      utimensat(AT_FDCWD, path, (struct timespec[]){status.st_atim, status.st_mtim}, 0));
  assert_describes(&test_plain_method, 1);
}

static void
test_trained(void)
{
  const OstMethod *method = &test_trained_method;

  write_vessels();
  assert_describes(method, N_VESSELS);
  test_scratch_move("pots/Jar/1.ply", "pots/Jar/z.ply");
  test_scratch_move("pots/Bowl", "pots/Tazza");
  assert_describes(method, 0);
  g_assert_cmpuint(test_counts.trained, ==, 1);
  test_scratch_vessel("pots/Jar/new.ply", 50);
  assert_describes(method, N_VESSELS + 1);
  assert_as_if_fresh(method);
}

static void
test_parameters(void)
{
  OstParams params = ost_params_default(test_plain_method.params);

  write_vessels();
  assert_describes(&test_plain_method, N_VESSELS);
  g_assert_true(ost_params_assign(&params, "weight=2", NULL));
  g_autoptr(OstCollection) collection = open_pots(NULL);

  ost_searcher_unref(ost_searcher_new(collection, &test_plain_method, &params, NULL, NULL));
  g_assert_cmpuint(test_counts.described, ==, 2 * N_VESSELS);
  assert_describes(&test_plain_method, 0);
}

static GCancellable *cancellable;

static void
cancel_at_third(guint n_described)
{
  if (n_described == 3)
    g_cancellable_cancel(cancellable);
}

static void
test_resume(void)
{
  g_autoptr(GError) error = NULL;

  write_vessels();
  ost_parallel_set_threads(1);
  cancellable = g_cancellable_new();
  test_counts.after_describing = cancel_at_third;
  g_assert_null(ost_collection_open(test_scratch("pots"),
                                    &(OstOpenOptions){.method = &test_plain_method},
                                    &(OstProgress){cancellable}, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_describes(&test_plain_method, N_VESSELS - 3);
  g_clear_object(&cancellable);
  ost_parallel_set_threads(0);
}

static pid_t
start_indexing(void)
{
  pid_t child = fork();

  g_assert_no_errno(child);
  if (child == 0) {
    ost_parallel_set_threads(1);
    g_free(rank_pots(&test_trained_method));
    _exit(0);
  }
  return child;
}

/* The moments are spread over the time that one whole run takes; any moment must do. */
static void
test_killed(void)
{
  g_autofree char *expected = rank_and_forget(&test_trained_method);
  gint64 start = g_get_monotonic_time();

  waitpid(start_indexing(), NULL, 0);
  gint64 whole = g_get_monotonic_time() - start;

  for (int tenths = 1; tenths < 10; tenths++) {
    ost_cache_clear();
    pid_t child = start_indexing();

    g_usleep(whole * tenths / 10);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    assert_ranking(&test_trained_method, expected);
  }
}

static void
test_two_processes(void)
{
  g_autofree char *expected = rank_and_forget(&test_trained_method);

  for (guint round = 0; round < 4; round++) {
    pid_t child = start_indexing();
    int status;

    assert_ranking(&test_trained_method, expected);
    if (round % 2)
      ost_cache_clear();
    waitpid(child, &status, 0);
    g_assert_cmpint(status, ==, 0);
    assert_ranking(&test_trained_method, expected);
    ost_cache_clear();
  }
}

/* Past this limit a write is cut short and then fails, as on a full disk. */
static void
test_full_disk(void)
{
  g_autofree char *expected = rank_and_forget(&test_trained_method);
  struct rlimit usual;

  g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}));
  g_autofree char *ranking = rank_pots(&test_trained_method);

  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));
  g_autofree char *failure = ost_cache_take_failure();

  g_assert_cmpstr(ranking, ==, expected);
  g_assert_nonnull(failure);
  assert_describes(&test_trained_method, N_VESSELS);
  g_assert_null(ost_cache_take_failure());
}

static void
test_no_cache_folder(void)
{
  g_autofree char *cache = ost_cache_get_folder();
  g_autofree char *expected = rank_and_forget(&test_plain_method);

  g_assert_no_errno(g_rename(cache, test_scratch("away")));
  g_assert_true(g_file_set_contents(cache, "", 0, NULL));
  assert_ranking(&test_plain_method, expected);
  g_autofree char *failure = ost_cache_take_failure();

  g_assert_nonnull(strstr(failure, cache));
}

/* Flips a bit of each entry, cuts it short, or gives it the bytes of the one before. */
static void
damage_cache(GRand *random)
{
  g_autofree char *folder = ost_cache_get_folder();
  FTS *walk = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
  g_autofree char *before = NULL;
  gsize size_before = 0;

  for (FTSENT *file; (file = fts_read(walk));) {
    char *data;
    gsize size;

    if (file->fts_info != FTS_F || !g_file_get_contents(file->fts_path, &data, &size, NULL))
      continue;
    g_autofree char *damaged = g_memdup2(data, size);
    int at = g_rand_int_range(random, 0, (int)size), kind = g_rand_int_range(random, 0, 3);

    damaged[at] ^= 0x40;
    g_assert_true(g_file_set_contents_full(file->fts_path, kind == 0 && before ? before : damaged,
                                           kind == 0   ? (gssize)size_before
                                           : kind == 1 ? at
                                                       : (gssize)size,
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    g_free(before);
    before = data;
    size_before = size;
  }
  fts_close(walk);
}

static void
test_damage(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  write_vessels();
  g_autofree char *expected = rank_pots(&test_trained_method);

  for (guint round = 0; round < 5; round++) {
    damage_cache(random);
    assert_ranking(&test_trained_method, expected);
    assert_describes(&test_trained_method, 0);
  }
}

static void
test_vanishing(void)
{
  write_vessels();
  test_scratch_copy("pots/Jar/1.ply", "one.ply");
  test_scratch_copy("pots/Jar/2.ply", "two.ply");
  g_autofree char *expected = rank_pots(&test_trained_method);

  ost_cache_clear();
  g_autoptr(OstCollection) collection = open_pots(NULL);

  test_scratch_remove("pots/Jar/1.ply");
  test_scratch_vessel("pots/Jar/2.ply", 50);
  g_autoptr(OstSearcher) searcher =
      ost_searcher_new(collection, &test_trained_method, NULL, NULL, NULL);

  g_assert_cmpuint(searcher->index.n_members, ==, N_VESSELS - 2);
  g_assert_cmpuint(searcher->skipped->len, ==, 2);
  g_assert_cmpint(ost_searcher_find_member(searcher, ost_collection_find(collection, "Jar/2.ply")),
                  ==, -1);
  g_free(print_ranking(searcher));

  /* Nothing that was made meanwhile may pass for the work of the files that are now put back. */
  test_scratch_copy("one.ply", "pots/Jar/1.ply");
  test_scratch_copy("two.ply", "pots/Jar/2.ply");
  assert_ranking(&test_trained_method, expected);
}

static void
test_bound(void)
{
  write_vessels();
  g_autoptr(OstCollection) collection = open_pots(NULL);
  g_autoptr(OstSearcher) searcher =
      ost_searcher_new(collection, &test_plain_method, NULL, NULL, NULL);
  g_autofree char *expected = print_ranking(searcher);
  guint64 half = ost_cache_measure() / 2;

  g_assert_cmpuint(half, >, 0);
  g_assert_true(ost_cache_set_limit(half, NULL));
  assert_ranking(&test_plain_method, expected);
  g_assert_cmpuint(ost_cache_measure(), <=, half);
  g_assert_cmpuint(ost_cache_measure(), >, 0);
  ost_cache_clear();
  g_assert_cmpuint(ost_cache_measure(), ==, 0);
  g_assert_cmpuint(ost_cache_get_limit(), ==, half);
  g_autofree char *after = print_ranking(searcher);

  g_assert_cmpstr(after, ==, expected);
}

static void *
draw_thumbnails(void *data)
{
  const OstCollection *collection = data;

  for (guint i = 0; i < collection->vessels->len; i++) {
    g_autoptr(GdkPixbuf) picture =
        ost_vessel_get_thumbnail(ost_collection_vessel(collection, i), 32, NULL);

    g_assert_cmpint(gdk_pixbuf_get_width(picture), ==, 32);
  }
  return NULL;
}

static void *
index_again(void *expected)
{
  assert_ranking(&test_trained_method, expected);
  return NULL;
}

static void
test_threads(void)
{
  g_autofree char *expected = rank_and_forget(&test_trained_method);
  g_autoptr(OstCollection) collection = open_pots(NULL);
  pthread_t threads[2];

  pthread_create(&threads[0], NULL, draw_thumbnails, collection);
  pthread_create(&threads[1], NULL, index_again, expected);
  index_again(expected);
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
    pthread_join(threads[i], NULL);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/index/incremental", test_incremental);
  test_add("/index/signatures", test_signatures);
  test_add("/index/trained", test_trained);
  test_add("/index/parameters", test_parameters);
  test_add("/index/resume", test_resume);
  test_add("/index/killed", test_killed);
  test_add("/index/two-processes", test_two_processes);
  test_add("/index/full-disk", test_full_disk);
  test_add("/index/no-cache-folder", test_no_cache_folder);
  test_add("/index/damage", test_damage);
  test_add("/index/vanishing", test_vanishing);
  test_add("/index/bound", test_bound);
  test_add("/index/threads", test_threads);
  return g_test_run();
}
