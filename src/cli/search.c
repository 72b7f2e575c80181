/* ostrakon-cli search: ranks a collection for each query. Queries run side by side in batches, and
 * are printed in their order. */
#include "base/error.h"
#include "base/i18n.h"
#include "base/parallel.h"
#include "cli/search-text.h"
#include "collection/walk.h"

#include <stdio.h>

#define DEFAULT_TOP 10
#define ALL G_MAXUINT

/* Enough to keep the threads busy to the end of a batch, and few enough to hold their text. */
#define QUERIES_PER_THREAD 32

/* The range of a depth image's pixel size and depth step, in millimetres. */
#define LEAST_STEP 1e-9
#define MOST_STEP 1e9

typedef struct {
  const char *path;
  char *text;
  GError *error;
} Query;

typedef struct {
  OstCli *cli;
  OstSearcher *searcher;
  OstSearch search;
  guint top;
  gboolean leave_out;
  OstUnit unit; /* of the queries, if it was given */
  double pixel_size, depth_step;
  Query *batch;
  guint n_printed;
} Job;

static char *
answer(const Job *job, const char *path, GError **error)
{
  g_autoptr(OstVessel) query =
      ost_vessel_open_image(path, job->pixel_size, job->depth_step, job->cli->records, error);

  if (query && job->unit.metres > 0)
    query->unit = job->unit;
  g_autoptr(OstMesh) mesh = query ? ost_vessel_load_mesh(query, error) : NULL;

  if (!mesh)
    return NULL;
  OstSearch search = job->search;

  search.mesh = mesh;
  search.leave_out = job->leave_out ? query : NULL;
  g_autoptr(OstResults) results = ost_searcher_search(job->searcher, &search, NULL, error);

  return results ? ost_cli_format_results(job->cli->format, query, results, job->top) : NULL;
}

static void
answer_one(guint i, gpointer data)
{
  Job *job = data;

  job->batch[i].text = answer(job, job->batch[i].path, &job->batch[i].error);
}

static void
print_answer(Job *job, char *text)
{
  gboolean first = job->n_printed++ == 0;

  ost_cli_clear_progress();
  if (job->cli->format == OST_CLI_AS_TABLE) {
    char *rows = strchr(text, '\n');

    *rows++ = '\0';
    g_print("%s%s\n", first ? "" : "\n", g_strchomp(text));
    ost_cli_print_table(rows, "rllrrrl");
  } else {
    (void)fputs(job->cli->format == OST_CLI_AS_JSON && !first ? ",\n" : "", stdout);
    (void)fputs(text, stdout);
  }
}

static void
answer_all(Job *job, GPtrArray *paths)
{
  guint size = QUERIES_PER_THREAD * ost_parallel_get_threads();
  g_autofree Query *batch = g_new(Query, size);
  OstCliFormat format = job->cli->format;

  job->batch = batch;
  g_print("%s", format == OST_CLI_AS_CSV    ? OST_CLI_RESULTS_HEADER
                : format == OST_CLI_AS_JSON ? "[\n"
                                            : "");
  for (guint start = 0; start < paths->len; start += size) {
    guint n = MIN(size, paths->len - start);

    for (guint i = 0; i < n; i++)
      batch[i] = (Query){paths->pdata[start + i]};
    if (paths->len > 1)
      ost_progress_report(job->cli->progress, _("Searching"), start, paths->len);
    ost_parallel_for(n, answer_one, job);
    for (guint i = 0; i < n; i++) {
      if (batch[i].text)
        print_answer(job, batch[i].text);
      if (batch[i].error) {
        ost_cli_warn("%s", batch[i].error->message);
        if (g_error_matches(batch[i].error, OST_ERROR, OST_ERROR_USAGE))
          ost_cli_warn(_("See “ostrakon-cli %s --help”."), job->cli->command->name);
        job->cli->failed = TRUE;
      }
      g_free(batch[i].text);
      g_clear_error(&batch[i].error);
    }
  }
  g_print("%s", format == OST_CLI_AS_JSON ? "\n]\n" : "");
  job->batch = NULL;
}

/* Adds a query, or those in a folder. */
static void
list_queries(OstCli *cli, const char *path, GPtrArray *paths)
{
  if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
    g_ptr_array_add(paths, g_strdup(path));
    return;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(OstListing) listing = ost_listing_new(path, NULL, &error);
  g_autofree char *shown = g_filename_display_name(path);

  if (!listing) {
    ost_cli_warn("%s", error->message);
    cli->failed = TRUE;
    return;
  }
  ost_cli_warn_skipped(listing->skipped);
  if (listing->vessels->len == 0)
    ost_cli_warn(_("“%s” holds no model that can be read"), shown);
  cli->failed |= listing->vessels->len == 0 || listing->skipped->len > 0;
  for (guint i = 0; i < listing->vessels->len; i++)
    g_ptr_array_add(paths, g_strdup(((OstVessel *)listing->vessels->pdata[i])->path));
}

static gboolean
parse_top(const char *text, guint *top, GError **error)
{
  guint64 number = DEFAULT_TOP;

  if (g_strcmp0(text, "all") == 0)
    number = ALL;
  else if (text && !g_ascii_string_to_unsigned(text, 10, 1, ALL, &number, NULL))
    return ost_fail(error, OST_ERROR_USAGE, _("--top takes a whole number above 0, or “all”"));
  *top = number;
  return TRUE;
}

static gboolean
run(OstCli *cli, GError **error)
{
  Job job = {cli};
  g_autofree char *top = NULL;
  g_autofree char *unit = NULL;
  g_autofree char *pixel_size = NULL;
  g_autofree char *depth_step = NULL;

  const GOptionEntry entries[] = {
      {"top", 0, 0, G_OPTION_ARG_FILENAME, &top, N_("How many matches to give (default: 10)"),
       "N|all"},
      {"leave-out", 0, 0, G_OPTION_ARG_NONE, &job.leave_out,
       N_("Leave out vessels that are the query’s own file or a copy of it")},
      {"query-unit", 0, 0, G_OPTION_ARG_FILENAME, &unit, N_("The unit of the queries’ files"),
       N_("UNIT")},
      {"pixel-size", 0, 0, G_OPTION_ARG_FILENAME, &pixel_size,
       N_("The width of a depth image’s pixel"), N_("MM")},
      {"depth-step", 0, 0, G_OPTION_ARG_FILENAME, &depth_step,
       N_("The depth of one of its grey levels"), N_("MM")},
      {NULL},
  };

  if (!ost_cli_parse(cli, entries, error) || !parse_top(top, &job.top, error) ||
      !ost_cli_parse_unit(unit, &job.unit, error) ||
      !ost_cli_parse_numbers("--pixel-size", pixel_size, LEAST_STEP, MOST_STEP, &job.pixel_size, 1,
                             error) ||
      !ost_cli_parse_numbers("--depth-step", depth_step, LEAST_STEP, MOST_STEP, &job.depth_step, 1,
                             error))
    return FALSE;
  job.search = cli->search;

  /* A list of everything is for scoring, and only in JSON is it worth a seat for each vessel. */
  job.search.n_seated = job.top == ALL && cli->format != OST_CLI_AS_JSON ? DEFAULT_TOP : job.top;
  g_autoptr(OstSearcher) searcher = ost_cli_open_first(cli, error);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

  if (!searcher)
    return FALSE;
  job.searcher = searcher;
  for (guint i = 1; i < cli->n_args; i++)
    list_queries(cli, cli->args[i], paths);
  answer_all(&job, paths);
  return TRUE;
}

const OstCliCommand ost_cli_search = {
    "search",
    N_("COLLECTION QUERY…"),
    N_("Rank a collection’s vessels by how well each query matches them"),
    2,
    G_MAXUINT,
    OST_CLI_METHOD | OST_CLI_COLLECTION | OST_CLI_SEARCH | OST_CLI_CSV | OST_CLI_JSON,
    run,
};
