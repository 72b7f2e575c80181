/* ostrakon-cli draw: the publication drawing or the rollout of one model, and its measurements. */
#include "base/error.h"
#include "base/i18n.h"
#include "cli/sherd.h"
#include "figures/drawing.h"
#include "figures/rollout.h"
#include "mesh/measure-text.h"

#define GREATEST_RATIO 20

typedef struct {
  char *output, *scale, *section, *rim, *rollout, *unit, *collection, *like;
  gboolean flip, shaded;
} Options;

static void
options_clear(Options *o)
{
  char *texts[] = {o->output,  o->scale, o->section,    o->rim,
                   o->rollout, o->unit,  o->collection, o->like};

  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static gboolean
check_choice(const char *option, const char *text, const char *one, const char *other,
             GError **error)
{
  return !text || g_str_equal(text, one) || g_str_equal(text, other) ||
         ost_fail(error, OST_ERROR_USAGE, _("%s takes “%s” or “%s”"), option, one, other);
}

static gboolean
parse(OstCli *cli, Options *o, double *ratio, GError **error)
{
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &o->output, N_("The file to write"),
       N_("OUT.svg|pdf|png")},
      {"scale", 0, 0, G_OPTION_ARG_FILENAME, &o->scale,
       N_("Draw at 1:N (default: the largest of 1:1 to 1:4 that fits a page)"), "1:N"},
      {"section", 0, 0, G_OPTION_ARG_FILENAME, &o->section,
       N_("The side of the section (default: left)"), "left|right"},
      {"shaded", 0, 0, G_OPTION_ARG_NONE, &o->shaded, N_("Show the exterior as a shaded picture")},
      {"flip", 0, 0, G_OPTION_ARG_NONE, &o->flip, N_("Turn the piece upside down")},
      {"rim", 0, 0, G_OPTION_ARG_FILENAME, &o->rim,
       N_("Take the stance from three points on the rim"), "X,Y,Z,X,Y,Z,X,Y,Z"},
      {"unit", 0, 0, G_OPTION_ARG_FILENAME, &o->unit, N_("The unit of the file, such as mm"),
       N_("UNIT")},
      {"complete", 0, 0, G_OPTION_ARG_FILENAME, &o->collection,
       N_("Complete the profile, dashed, from a match in this collection"), N_("COLLECTION")},
      {"like", 0, 0, G_OPTION_ARG_FILENAME, &o->like,
       N_("The match (default: the one you chose, or else the first)"), N_("VESSEL")},
      {"rollout", 0, 0, G_OPTION_ARG_FILENAME, &o->rollout, N_("Lay the surface flat instead"),
       "relief|colour"},
      {NULL},
  };

  if (!ost_cli_parse(cli, entries, error))
    return FALSE;
  if (o->like && !o->collection)
    return ost_fail(error, OST_ERROR_USAGE,
                    _("--like names a vessel of the collection given with --complete"));
  if (o->rollout && o->collection)
    return ost_fail(error, OST_ERROR_USAGE, _("A rollout cannot be completed from a match"));
  return ((!o->output && cli->format == OST_CLI_AS_JSON) ||
          ost_cli_check_output(o->output, ".svg .pdf .png", error)) &&
         check_choice("--section", o->section, "left", "right", error) &&
         check_choice("--rollout", o->rollout, "relief", "colour", error) &&
         ost_cli_parse_numbers(
             "--scale", o->scale && g_str_has_prefix(o->scale, "1:") ? o->scale + 2 : o->scale, 1,
             GREATEST_RATIO, ratio, 1, error);
}

static OstDrawing *
draw(OstCli *cli, const Options *o, const OstMesh *mesh, const OstMeasures *measures,
     GError **error)
{
  OstDrawingOptions options = {g_strcmp0(o->section, "right") == 0, o->shaded};
  g_auto(OstCliSherd) opened = {};
  OstHit hit;

  if (o->collection) {
    /* The sherd is opened as the other commands open theirs: after the collection. */
    OstCli pair = *cli;

    pair.args = (char *[]){o->collection, cli->args[0], NULL};
    if (!ost_cli_open_sherd(&pair, &opened, error))
      return NULL;
    g_autoptr(GPtrArray) records = ost_records_get(cli->records, &opened.sherd, 1, error);
    OstVessel *like =
        records ? ost_cli_choose_vessel(&opened, o->like, records->pdata[0], error) : NULL;

    if (!like || !ost_searcher_seat(opened.searcher, opened.sherd, like, FALSE, &hit, error))
      return NULL;
    options.completion = &hit;
  }
  return ost_drawing_new(mesh, measures, &options, error);
}

static OstSheet *
make_sheet(OstCli *cli, const Options *o, double ratio, const OstVessel *subject,
           const OstMesh *mesh, const OstMeasures *measures, GError **error)
{
  if (o->rollout) {
    g_autoptr(OstMesh) scan = ost_vessel_load_scan(subject, error);

    return scan ? ost_rollout(scan, measures, g_str_equal(o->rollout, "colour"), ratio,
                              subject->name, error)
                : NULL;
  }
  g_autoptr(OstDrawing) drawing = draw(cli, o, mesh, measures, error);

  return drawing ? ost_drawing_publish(drawing, ratio, subject->name, measures) : NULL;
}

static void
print_measures(const OstCli *cli, const OstMesh *mesh, const OstMeasures *measures,
               const OstSheet *sheet)
{
  g_autoptr(GString) table = g_string_new(NULL);
  g_autofree char *notes = ost_measures_notes(measures);

  if (cli->format == OST_CLI_AS_JSON) {
    g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());

    ost_json_add_text(json, "file", cli->args[0]);
    ost_json_add_measures(json, measures, mesh->origin);
    ost_json_add_number(json, "scale", sheet && sheet->ratio > 0 ? sheet->ratio : NAN);
    ost_json_add_text(json, "notes", notes);
    ost_cli_print_json(json_builder_end_object(json));
    return;
  }
  for (guint i = 0; i < OST_N_QUANTITIES; i++) {
    g_autofree char *value = ost_quantity_format(measures, i);

    if (value)
      g_string_append_printf(table, "%s\t%s\n", ost_quantity_name(i), value);
  }
  ost_cli_print_table(table->str, "");
  if (*notes)
    g_print("%s\n", notes);
}

static gboolean
run(OstCli *cli, GError **error)
{
  g_auto(Options) o = {};
  OstUnit unit = {};
  double ratio = 0;

  if (!parse(cli, &o, &ratio, error) || !ost_cli_parse_unit(o.unit, &unit, error))
    return FALSE;
  g_autoptr(OstVessel) subject = ost_vessel_open(cli->args[0], cli->records, error);
  g_autoptr(OstMesh) working = subject ? ost_vessel_load_mesh(subject, error) : NULL;
  g_autoptr(OstMesh) mesh = working ? ost_mesh_copy(working) : NULL;

  if (!mesh)
    return FALSE;
  mesh->unit = o.unit ? unit : mesh->unit;
  g_autoptr(OstMeasures) measures = ost_cli_measure(subject, mesh, o.rim, o.flip, error);
  g_autoptr(OstSheet) sheet =
      measures && o.output ? make_sheet(cli, &o, ratio, subject, mesh, measures, error) : NULL;

  if (!measures || (o.output && !(sheet && ost_sheet_write(sheet, o.output, cli->args[0], error))))
    return FALSE;
  print_measures(cli, mesh, measures, sheet);
  return TRUE;
}

const OstCliCommand ost_cli_draw = {
    "draw",
    N_("FILE -o OUT.svg|pdf|png"),
    N_("Draw and measure a vessel or a sherd"),
    1,
    1,
    OST_CLI_RECORDS | OST_CLI_JSON,
    run,
};
