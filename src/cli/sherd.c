#include "cli/sherd.h"

#include "base/error.h"
#include "base/i18n.h"

gboolean
ost_cli_open_sherd(OstCli *cli, OstCliSherd *opened, GError **error)
{
  opened->sherd = ost_vessel_open(cli->args[1], cli->records, error);
  g_autoptr(OstMesh) mesh = opened->sherd ? ost_vessel_load_mesh(opened->sherd, error) : NULL;
  OstSearch search = cli->search;

  search.mesh = mesh;
  search.leave_out = opened->sherd;
  search.most = 1;
  opened->searcher = mesh ? ost_cli_open_first(cli, error) : NULL;
  opened->results =
      opened->searcher ? ost_searcher_search(opened->searcher, &search, NULL, error) : NULL;
  return opened->results != NULL;
}

void
ost_cli_sherd_clear(OstCliSherd *opened)
{
  g_clear_pointer(&opened->results, ost_results_unref);
  g_clear_pointer(&opened->searcher, ost_searcher_unref);
  g_clear_pointer(&opened->sherd, ost_vessel_unref);
}

OstVessel *
ost_cli_choose_vessel(const OstCliSherd *opened, const char *path, const OstRecord *record,
                      GError **error)
{
  const OstCollection *collection = opened->searcher->collection;
  OstVessel *vessel = path ? ost_collection_find(collection, path)
                           : ost_record_find_vessel(record, collection, opened->results);

  if (vessel)
    return vessel;
  if (!path) {
    ost_fail(error, OST_ERROR_BAD_INPUT, _("No vessel of the collection goes with “%s”"),
             opened->sherd->name);
    return NULL;
  }
  g_autoptr(OstVessel) file = ost_vessel_open(path, NULL, error);

  vessel = file ? ost_collection_find_place(collection, file->place) : NULL;
  if (file && !vessel)
    ost_fail(error, OST_ERROR_BAD_INPUT, _("“%s” is not in the collection"), file->name);
  return vessel;
}

OstMeasures *
ost_cli_measure(const OstVessel *subject, const OstMesh *mesh, const char *rim, gboolean flip,
                GError **error)
{
  const double *origin = mesh->origin;
  OstVec3 points[3];
  OstPose stance;
  double v[9];

  if (!rim)
    return ost_vessel_measure(subject, mesh, flip);
  if (!ost_cli_parse_numbers("--rim", rim, -G_MAXFLOAT, G_MAXFLOAT, v, 9, error))
    return NULL;
  for (gsize i = 0; i < 3; i++)
    points[i] = (OstVec3){v[3 * i] - origin[0], v[3 * i + 1] - origin[1], v[3 * i + 2] - origin[2]};
  return ost_stance_from_rim(mesh, points, &stance, error) ? ost_measure(mesh, &stance, flip)
                                                           : NULL;
}
