/* ostrakon-cli slice: cuts a model with a plane. */
#include "mesh/slice.h"

#include "base/error.h"
#include "base/i18n.h"
#include "cli/cli.h"
#include "formats/export.h"
#include "formats/formats.h"
#include "mesh/weld.h"

static gboolean
parse_normal(const char *text, OstVec3 *normal, GError **error)
{
  double n[] = {0, 0, 1};

  if (!ost_cli_parse_numbers("--normal", text, -G_MAXDOUBLE, G_MAXDOUBLE, n, 3, error))
    return FALSE;
  double longest = fmax(fabs(n[0]), fmax(fabs(n[1]), fabs(n[2])));

  if (longest == 0)
    return ost_fail(error, OST_ERROR_USAGE, _("--normal must have a direction"));
  *normal = (OstVec3){(float)(n[0] / longest), (float)(n[1] / longest), (float)(n[2] / longest)};
  return TRUE;
}

static gboolean
run(OstCli *cli, GError **error)
{
  g_autofree char *keep = NULL;
  g_autofree char *direction = NULL;
  g_autofree char *output = NULL;
  gboolean cap = TRUE;
  const GOptionEntry entries[] = {
      {"keep", 0, 0, G_OPTION_ARG_FILENAME, &keep, N_("The share of the surface to keep, up to 1"),
       N_("SHARE")},
      {"normal", 0, 0, G_OPTION_ARG_FILENAME, &direction,
       N_("The direction in which the kept part lies (default: 0,0,1)"), "X,Y,Z"},
      {"no-cap", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &cap, N_("Leave the cut open")},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("The file to write"), N_("OUT.ply")},
      {NULL},
  };
  OstVec3 normal = {};
  double share = 0;

  if (!ost_cli_parse(cli, entries, error) || !parse_normal(direction, &normal, error) ||
      !ost_cli_parse_numbers("--keep", keep, 0, 1, &share, 1, error))
    return FALSE;
  if (share == 0)
    return ost_fail(error, OST_ERROR_USAGE, _("Give a share above 0 with --keep"));
  if (!ost_cli_check_output(output, ".ply", error))
    return FALSE;
  const char *path = cli->args[0];
  g_autoptr(OstMesh) scan = ost_mesh_read(path, NULL, cli->progress, error);

  if (!scan || !ost_cli_correct_unit(cli, path, scan, error))
    return FALSE;
  g_autoptr(OstMesh) mesh = ost_mesh_weld(scan);
  g_autoptr(OstMesh) piece = ost_mesh_slice(mesh, ost_slice_plane(mesh, normal, (float)share), cap);
  g_autofree char *shown = g_filename_display_name(path);

  if (piece->n_vertices == 0)
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("This cut keeps nothing of “%s”"), shown);
  return ost_mesh_write_ply(piece, output, path, error);
}

const OstCliCommand ost_cli_slice = {
    "slice",
    N_("FILE --keep SHARE -o OUT.ply"),
    N_("Cut a model with a plane"),
    1,
    1,
    OST_CLI_RECORDS,
    run,
};
