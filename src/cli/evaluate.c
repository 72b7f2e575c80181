/* ostrakon-cli evaluate: scores methods on a collection by one of the protocols. */
#include "base/error.h"
#include "base/i18n.h"
#include "cli/cli.h"
#include "cli/evaluate-table.h"
#include "evaluation/query.h"
#include "evaluation/tables.h"
#include "figures/canvas.h"
#include "figures/confusion.h"
#include "figures/precision-recall.h"

typedef struct {
  char *protocol, *queries, *truth, *keep, *average;
  char *plot, *confusion, *matrix, *save;
  GStrv ignored, scored;
  int count, seed, least_class, worst;
  gboolean per_class;
  OstProtocol plan;
} Options;

static void
clear_options(Options *options)
{
  char *texts[] = {options->protocol, options->queries,   options->truth,
                   options->keep,     options->average,   options->plot,
                   options->matrix,   options->confusion, options->save};

  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  g_strfreev(options->ignored);
  g_strfreev(options->scored);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static gboolean
parse(OstCli *cli, Options *o, GError **error)
{
  const GOptionArg text = G_OPTION_ARG_FILENAME, texts = G_OPTION_ARG_FILENAME_ARRAY;
  const GOptionArg number = G_OPTION_ARG_INT, flag = G_OPTION_ARG_NONE;
  const GOptionEntry entries[] = {
      {"protocol", 0, 0, text, &o->protocol,
       N_("Query with slices of the vessels (the default), or with each whole model"),
       "slices|whole"},
      {"queries", 0, 0, text, &o->queries, N_("Query with the files in this folder instead"),
       N_("FOLDER")},
      {"truth", 0, 0, text, &o->truth,
       N_("The table of those files’ sources or classes, if it is not in their folder"),
       N_("FILE")},
      {"leave-out", 0, 0, flag, &o->plan.leave_out,
       N_("Search without each query’s source and its copies")},
      {"ignore", 0, 0, texts, &o->ignored, N_("Do not score this class; may be repeated"),
       N_("CLASS")},
      {"keep", 0, 0, text, &o->keep,
       N_("Slices: the shares of the surface to keep (default 0.25,0.3,0.35,0.4)"), N_("SHARES")},
      {"count", 0, 0, number, &o->count, N_("Slices: how many at each share (default 100)"), "N"},
      {"seed", 0, 0, number, &o->seed, N_("Slices: chooses the vessels and cuts (default 1)"), "N"},
      {"least-class", 0, 0, number, &o->least_class,
       N_("Slices: cut only classes of this many vessels or more"), "N"},
      {"no-cap", 0, G_OPTION_FLAG_REVERSE, flag, &o->plan.cap, N_("Slices: leave the cut open")},
      {"hide-caps", 0, 0, flag, &o->plan.hide_caps,
       N_("Slices: do not tell the methods which faces are caps")},
      {"upright", 0, 0, flag, &o->plan.upright,
       N_("Slices: cut the standing vessel vertically, and see the piece from the side")},
      {"as-cut", 0, 0, flag, &o->plan.as_cut,
       N_("Slices: do not remesh, turn, move or scale the piece")},
      {"save-queries", 0, 0, text, &o->save,
       N_("Slices: only write them, with their truth.csv, into this new folder"), N_("FOLDER")},
      {"matrix", 0, 0, text, &o->matrix, N_("Whole: write the method’s distances"), "OUT.matrix"},
      {"score", 0, 0, texts, &o->scored, N_("Whole: score a file of distances; may be repeated"),
       "IN.matrix"},
      {"average", 0, 0, text, &o->average,
       N_("Give each query (the default) or each class the same weight"), "queries|classes"},
      {"per-class", 0, 0, flag, &o->per_class, N_("Add a table of each class")},
      {"worst", 0, 0, number, &o->worst, N_("Add a table of each method’s worst queries"), "N"},
      {"plot", 0, 0, text, &o->plot, N_("Draw the precision–recall curves"), "OUT.svg|pdf|png"},
      {"confusion", 0, 0, text, &o->confusion, N_("Draw the confusion matrix of the classes"),
       "OUT.svg|pdf|png"},
      {NULL},
  };

  o->plan = ost_protocol_default();
  o->count = (int)o->plan.count;
  o->seed = (int)o->plan.seed;
  o->least_class = (int)o->plan.least_class;
  return ost_cli_parse(cli, entries, error);
}

static gboolean
misused(GError **error, const char *message)
{
  return ost_fail(error, OST_ERROR_USAGE, "%s", message);
}

/* Without --protocol, the other options tell which is meant. */
static gboolean
choose_protocol(Options *o, GError **error)
{
  OstProtocol *plan = &o->plan, usual = ost_protocol_default();

  plan->kind = o->queries               ? OST_PROTOCOL_QUERIES
               : o->matrix || o->scored ? OST_PROTOCOL_WHOLE
                                        : OST_PROTOCOL_SLICES;
  if (o->protocol) {
    plan->kind = OST_PROTOCOL_SLICES;
    while (!g_str_equal(o->protocol, ost_protocol_name(plan->kind)))
      if (plan->kind++ == OST_PROTOCOL_QUERIES)
        return misused(error, _("--protocol takes “slices” or “whole”"));
  }
  if ((plan->kind == OST_PROTOCOL_QUERIES) != (o->queries != NULL) || (o->truth && !o->queries))
    return misused(error,
                   _("--queries FOLDER stands in place of --protocol, and --truth needs it"));
  if (plan->kind != OST_PROTOCOL_WHOLE && (o->matrix || o->scored))
    return misused(error, _("--matrix and --score need --protocol whole"));
  if (plan->kind != OST_PROTOCOL_SLICES &&
      (o->keep || o->save || !plan->cap || plan->hide_caps || plan->upright || plan->as_cut ||
       o->count != (int)usual.count || o->seed != (int)usual.seed ||
       o->least_class != (int)usual.least_class))
    return misused(error, _("The options for slices need --protocol slices"));
  return TRUE;
}

static gboolean
choose_slices(Options *o, GError **error)
{
  double shares[OST_MAX_SHARES];

  if (o->count < 1 || o->count > OST_MAX_SLICES)
    return ost_fail(error, OST_ERROR_USAGE, _("--count takes a number from 1 to %d"),
                    OST_MAX_SLICES);
  if (o->seed < 0 || o->least_class < 0 || o->worst < 0)
    return misused(error, _("--seed, --least-class and --worst cannot be negative"));
  o->plan.count = o->count;
  o->plan.seed = o->seed;
  o->plan.least_class = o->least_class;
  if (!o->keep)
    return TRUE;
  g_auto(GStrv) parts = g_strsplit(o->keep, ",", OST_MAX_SHARES);

  o->plan.n_shares = MAX(g_strv_length(parts), 1);
  if (!ost_cli_parse_numbers("--keep", o->keep, 0.01, 1, shares, o->plan.n_shares, error))
    return FALSE;
  for (guint s = 0; s < o->plan.n_shares; s++)
    o->plan.shares[s] = shares[s];
  return TRUE;
}

static gboolean
check_options(OstCli *cli, Options *o, GError **error)
{
  o->plan.ignored = (const char *const *)o->ignored;
  o->plan.folder = o->queries;
  o->plan.table = o->truth;
  if (o->scored && !cli->methods_named)
    cli->n_methods = 0;
  if (o->average && !g_strv_contains((const char *[]){"queries", "classes", NULL}, o->average))
    return misused(error, _("--average takes “queries” or “classes”"));
  if (o->matrix && cli->n_methods != 1)
    return misused(error, _("--matrix needs exactly one method"));
  return choose_protocol(o, error) && choose_slices(o, error) &&
         (!o->plot || ost_canvas_check_path(o->plot, error)) &&
         (!o->confusion || ost_canvas_check_path(o->confusion, error));
}

static OstEvaluation *
run_contenders(OstCli *cli, const Options *o, const OstQuerySet *set, GError **error)
{
  guint n = cli->n_methods + (o->scored ? g_strv_length(o->scored) : 0);
  g_autofree OstContender *contenders = g_new0(OstContender, n);
  g_autoptr(GPtrArray) searchers =
      g_ptr_array_new_with_free_func((GDestroyNotify)ost_searcher_unref);
  g_autoptr(GPtrArray) matrices = g_ptr_array_new_with_free_func((GDestroyNotify)ost_matrix_free);
  g_autoptr(OstMatrix) output = NULL;

  for (guint i = cli->n_methods; i < n; i++) {
    OstMatrix *matrix = ost_matrix_open(o->scored[i - cli->n_methods], set->collection, error);

    if (!matrix)
      return NULL;
    g_ptr_array_add(matrices, matrix);
    contenders[i].matrix = matrix;
  }
  if (o->matrix && !(output = ost_matrix_create(o->matrix, set->collection, error)))
    return NULL;
  for (guint i = 0; i < cli->n_methods; i++) {
    OstSearcher *searcher = ost_cli_open_searcher(cli, set->collection, i, error);

    if (!searcher)
      return NULL;
    g_ptr_array_add(searchers, searcher);
    contenders[i] = (OstContender){searcher, .output = output};
  }
  g_autoptr(OstEvaluation) evaluation = ost_evaluate(set, contenders, n, cli->progress, error);

  if (!evaluation || (output && !ost_matrix_finish(output, error)))
    return NULL;
  return g_steal_pointer(&evaluation);
}

static void
report_failures(OstCli *cli, const OstEvaluation *evaluation)
{
  g_autoptr(GPtrArray) failures = ost_evaluation_list_failures(evaluation);

  for (guint i = 0; i < failures->len; i++)
    ost_cli_warn("%s", (char *)failures->pdata[i]);
  cli->failed |= failures->len > 0;
}

static void
print_results(const OstCli *cli, const Options *o, const OstEvaluation *evaluation,
              gboolean over_classes)
{
  if (cli->format != OST_CLI_AS_TABLE) {
    g_autofree char *text = cli->format == OST_CLI_AS_JSON
                                ? ost_evaluation_to_json(evaluation, over_classes)
                                : ost_evaluation_to_csv(evaluation);

    fputs(text, stdout);
    return;
  }
  ost_cli_print_averages(evaluation, over_classes);
  if (o->per_class) {
    g_print("\n");
    ost_cli_print_classes(evaluation);
  }
  if (o->worst) {
    g_print("\n");
    ost_cli_print_worst(evaluation, o->worst);
  }
}

static gboolean
run(OstCli *cli, GError **error)
{
  g_auto(Options) o = {};

  if (!parse(cli, &o, error) || !check_options(cli, &o, error))
    return FALSE;
  g_autoptr(OstCollection) collection = ost_cli_open_collection(cli, cli->args[0], error);
  g_autoptr(OstQuerySet) set =
      collection ? ost_query_set_new(collection, &o.plan, cli->progress, error) : NULL;

  if (!set)
    return FALSE;
  if (o.save)
    return ost_query_set_save(set, o.save, cli->progress, error);
  g_autoptr(OstEvaluation) evaluation = run_contenders(cli, &o, set, error);
  OstSelection all = {0, OST_ALL, OST_ALL, g_strcmp0(o.average, "classes") == 0};

  if (!evaluation)
    return FALSE;
  report_failures(cli, evaluation);
  print_results(cli, &o, evaluation, all.over_classes);
  return (!o.plot || ost_write_precision_recall(evaluation, all, o.plot, error)) &&
         (!o.confusion || ost_write_confusion(evaluation, all, o.confusion, error));
}

const OstCliCommand ost_cli_evaluate = {
    "evaluate",
    N_("COLLECTION"),
    N_("Measure how well methods find a query’s source and class"),
    1,
    1,
    OST_CLI_METHODS | OST_CLI_COLLECTION | OST_CLI_JSON | OST_CLI_CSV,
    run,
};
