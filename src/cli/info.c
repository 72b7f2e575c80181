/* ostrakon-cli info: what a model file holds. */
#include "base/i18n.h"
#include "cli/cli.h"
#include "formats/formats.h"
#include "mesh/units.h"

static void
print_json(const char *path, const OstMesh *mesh)
{
  g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());
  const double *origin = mesh->origin;
  OstVec3 low, high;

  ost_mesh_bounds(mesh, &low, &high);
  ost_json_add_text(json, "file", path);
  ost_json_add_count(json, "vertices", mesh->n_vertices);
  ost_json_add_count(json, "triangles", mesh->n_triangles);
  ost_json_add_number(json, "area", ost_mesh_area(mesh));
  ost_json_add_numbers(json, "low",
                       (double[]){origin[0] + low.x, origin[1] + low.y, origin[2] + low.z}, 3);
  ost_json_add_numbers(json, "high",
                       (double[]){origin[0] + high.x, origin[1] + high.y, origin[2] + high.z}, 3);
  ost_json_add_unit(json, mesh->unit);
  ost_json_add_flag(json, "colours", mesh->colours != NULL);
  ost_json_add_count(json, "textures", mesh->textures ? mesh->textures->len : 0);
  ost_cli_print_json(json_builder_end_object(json));
}

static void
print_table(const char *path, const OstMesh *mesh)
{
  g_autoptr(GString) table = g_string_new(NULL);
  g_autofree char *unit_text = ost_unit_describe(mesh->unit);
  OstVec3 low, high;

  ost_mesh_bounds(mesh, &low, &high);
  ost_cli_add_cell(table, _("File"));
  ost_cli_add_cell(table, path);
  g_string_append_printf(table, "\n%s\t%u\n", _("Vertices"), mesh->n_vertices);
  g_string_append_printf(table, "%s\t%u\n", _("Triangles"), mesh->n_triangles);
  g_string_append_printf(table, "%s\t%s\n", _("Unit"), unit_text);
  g_string_append_printf(table, "%s\t%.4g × %.4g × %.4g\n", _("Extent"), high.x - low.x,
                         high.y - low.y, high.z - low.z);
  g_string_append_printf(table, "%s\t%.6g\n", _("Area"), ost_mesh_area(mesh));
  g_string_append_printf(table, "%s\t%s\n", _("Colours"), mesh->colours ? _("yes") : _("no"));
  g_string_append_printf(table, "%s\t%u\n", _("Textures"),
                         mesh->textures ? mesh->textures->len : 0);
  ost_cli_print_table(table->str, "");
}

static gboolean
run(OstCli *cli, GError **error)
{
  if (!ost_cli_parse(cli, NULL, error))
    return FALSE;
  const char *path = cli->args[0];
  g_autoptr(OstMesh) mesh =
      ost_mesh_read(path, &(OstReadOptions){.textures = TRUE}, cli->progress, error);

  if (!mesh || !ost_cli_correct_unit(cli, path, mesh, error))
    return FALSE;
  (cli->format == OST_CLI_AS_JSON ? print_json : print_table)(path, mesh);
  return TRUE;
}

const OstCliCommand ost_cli_info = {
    "info", N_("FILE"), N_("Describe a model file"), 1, 1, OST_CLI_RECORDS | OST_CLI_JSON, run,
};
