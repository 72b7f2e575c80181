/* What the commands share: options, messages, progress and output. */
#pragma once

#include "collection/json.h"
#include "collection/tray.h"

#define OST_CLI_MAX_METHODS 8

/* The shared options that a command takes, beside --threads. */
typedef enum {
  OST_CLI_METHOD = 1 << 0,     /* --method NAME and --set NAME=VALUE */
  OST_CLI_METHODS = 1 << 1,    /* the same, with several methods: repeated, or joined by commas */
  OST_CLI_COLLECTION = 1 << 2, /* --catalogue and --unit */
  OST_CLI_RECORDS = 1 << 3,    /* --project; a collection implies it */
  OST_CLI_DECIDES = 1 << 4,    /* the same, and the project is created if need be */
  OST_CLI_JSON = 1 << 5,       /* --format json */
  OST_CLI_CSV = 1 << 6,        /* --format csv */
  OST_CLI_SEARCH = 1 << 7,     /* --where and --same-size */
} OstCliOptions;

typedef enum {
  OST_CLI_AS_TABLE,
  OST_CLI_AS_CSV,
  OST_CLI_AS_JSON,
} OstCliFormat;

typedef struct OstCli OstCli;

/* A command returns FALSE with an error: OST_ERROR_USAGE exits with 2, and any other with 1. */
typedef struct {
  const char *name;
  const char *arguments; /* marked with N_(), as is the summary */
  const char *summary;
  guint least, most; /* how many arguments it takes */
  OstCliOptions options;
  gboolean (*run)(OstCli *cli, GError **error);
} OstCliCommand;

struct OstCli {
  const OstCliCommand *command;
  GStrv words;                 /* the command line from the command's name on */
  const OstProgress *progress; /* shown on a terminal */
  gboolean failed;             /* set it to exit with 1 after a fault that has been reported */

  /* Set by ost_cli_parse(). */
  GStrv args;
  guint n_args;
  OstCliFormat format;
  gboolean methods_named; /* else the default method stands in `methods` */
  guint n_methods;        /* at least one */
  const OstMethod *methods[OST_CLI_MAX_METHODS];
  OstParams params[OST_CLI_MAX_METHODS];
  char *catalogue;
  char *project;
  OstUnit unit;
  OstSearch search; /* its `where` and `same_size` */

  OstRecords *records; /* NULL if there is no project yet, and the command needs none */
};

/* Every command starts with this. `entries` are its own options, or NULL. Take text with
 * G_OPTION_ARG_FILENAME and numbers with ost_cli_parse_numbers(): both work in every locale. */
gboolean ost_cli_parse(OstCli *cli, const GOptionEntry *entries, GError **error);

/* Reads exactly n finite numbers joined by commas, from `low` to `high`. NULL text leaves `values`
 * as they are. `option` is named in the error. */
gboolean ost_cli_parse_numbers(const char *option, const char *text, double low, double high,
                               double *values, guint n, GError **error);

/* Checks that -o was given a name with one of these endings, such as ".csv .json". */
gboolean ost_cli_check_output(const char *path, const char *suffixes, GError **error);

/* Reads "mm", "cm" and so on. NULL text leaves `unit` as it is. */
gboolean ost_cli_parse_unit(const char *text, OstUnit *unit, GError **error);

/* Gives a mesh that was read from `path` the unit that the records have for it, if any. */
gboolean ost_cli_correct_unit(OstCli *cli, const char *path, OstMesh *mesh, GError **error);

/* Opens a collection with the shared options, and reports what was skipped. */
OstCollection *ost_cli_open_collection(OstCli *cli, const char *folder, GError **error);

/* Indexes a collection by the i-th chosen method, and reports what was skipped. */
OstSearcher *ost_cli_open_searcher(OstCli *cli, const OstCollection *collection, guint i,
                                   GError **error);

/* Both of those for the first argument and the first method. */
OstSearcher *ost_cli_open_first(OstCli *cli, GError **error);

/* Opens the first argument as a collection, and the second as a tray of sherds to search it for. */
OstTray *ost_cli_open_tray(OstCli *cli, GError **error);

/* Reports each OstSkipped. */
void ost_cli_warn_skipped(const GPtrArray *skipped);

/* Writes a line to standard error, from any thread. */
void ost_cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Progress on standard error, if that is a terminal. The line goes when a stage ends. */
const OstProgress *ost_cli_get_progress(void);
void ost_cli_clear_progress(void);

/* Writes what was built to standard output. */
void ost_cli_print_json(JsonBuilder *builder);

/* Writes rows to standard output in aligned columns. Each row is a line of `text` with its cells
 * parted by tabs. `alignment` has an 'l' or an 'r' for each column; those past its end are 'l'. */
void ost_cli_print_table(const char *text, const char *alignment);

/* Appends text as a cell of such a row, and a tab. NULL is empty. */
void ost_cli_add_cell(GString *row, const char *text);

extern const OstCliCommand ost_cli_info, ost_cli_index, ost_cli_search, ost_cli_slice,
    ost_cli_evaluate, ost_cli_draw, ost_cli_report, ost_cli_samples, ost_cli_cache, ost_cli_tray,
    ost_cli_identify, ost_cli_seat, ost_cli_correct, ost_cli_records;
