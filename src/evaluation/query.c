#include "evaluation/query.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/parallel.h"
#include "collection/csv.h"
#include "formats/export.h"
#include "mesh/remesh.h"
#include "mesh/slice.h"

/* About a third of a 25,000-triangle museum scan. */
#define QUERY_TRIANGLES 8000
/* A query is up to this many times larger or smaller than its source. */
#define MOST_SCALE 2.0F

/* An upright piece turns its outer face this way, where a vessel's stance has its viewer. */
static const OstVec3 side = {0, -1, 0}, vertical = {0, 0, 1};

/* The direction of the cut, and the turn that the piece is then given. */
static gboolean
choose_cut(const OstTrial *trial, gboolean upright, OstRandom *random, OstVec3 *normal,
           OstMat3 *turn, GError **error)
{
  OstPose stance;

  if (!upright) {
    *normal = ost_random_direction(random);
    *turn = ost_random_rotation(random);
    return TRUE;
  }
  if (!ost_vessel_get_stance(trial->shape, &stance, error))
    return FALSE;
  *turn = ost_mat3_mul(ost_mat3_rotation(vertical, ost_random_range(random, 0, OST_TAU)),
                       stance.rotation);
  *normal = ost_mat3_apply(ost_mat3_transpose(*turn), side);
  return TRUE;
}

/* Leaves no trace of the source's triangles, place, size or unit. */
static OstMesh *
disguise(const OstMesh *piece, OstMat3 turn, OstRandom *random)
{
  OstPose pose = {turn, powf(MOST_SCALE, ost_random_range(random, -1, 1))};
  OstMesh *mesh = ost_mesh_remesh(piece, QUERY_TRIANGLES, random);
  OstSphere sphere = ost_mesh_sphere(mesh);

  pose.translation = ost_sub(ost_scale(ost_random_direction(random), pose.scale * sphere.radius),
                             ost_pose_apply(&pose, sphere.centre));
  ost_mesh_transform(mesh, &pose);
  memset(mesh->origin, 0, sizeof mesh->origin);
  mesh->unit = (OstUnit){};
  return mesh;
}

static OstMesh *
cut(const OstQuerySet *set, const OstTrial *trial, OstRandom *random, OstMat3 *turn, GError **error)
{
  g_autoptr(OstMesh) whole = ost_vessel_load_mesh(trial->shape, error);
  g_autofree char *name = g_filename_display_name(trial->shape->path);
  OstVec3 normal;

  if (!whole || !choose_cut(trial, set->protocol.upright, random, &normal, turn, error))
    return NULL;
  g_autoptr(OstMesh) piece =
      ost_mesh_slice(whole, ost_slice_plane(whole, normal, trial->share), set->protocol.cap);

  if (piece->n_vertices > 0)
    return g_steal_pointer(&piece);
  ost_fail(error, OST_ERROR_BAD_INPUT, _("%s: the cut leaves nothing"), name);
  return NULL;
}

OstMesh *
ost_query_cut(const OstQuerySet *set, guint i, GError **error)
{
  return cut(set, &set->trials[i], &(OstRandom){set->trials[i].seed}, &(OstMat3){}, error);
}

OstMesh *
ost_query_make(const OstQuerySet *set, guint i, GError **error)
{
  const OstTrial *trial = &set->trials[i];
  OstRandom random = {trial->seed};
  OstMat3 turn;

  if (trial->share == 0)
    return ost_vessel_load_mesh(trial->shape, error);
  g_autoptr(OstMesh) piece = cut(set, trial, &random, &turn, error);

  if (piece && set->protocol.hide_caps)
    piece->n_caps = 0;
  if (piece && !set->protocol.as_cut)
    return disguise(piece, turn, &random);
  if (piece && set->protocol.upright)
    ost_mesh_transform(piece, &(OstPose){turn, 1});
  return g_steal_pointer(&piece);
}

OstSearch
ost_query_get_search(const OstQuerySet *set, guint i, const OstMesh *mesh)
{
  const OstTrial *trial = &set->trials[i];
  gboolean upright = trial->share > 0 && set->protocol.upright;

  return (OstSearch){.mesh = mesh,
                     .viewpoint = upright ? &side : NULL,
                     .up = upright ? &vertical : NULL,
                     .whole = set->protocol.kind == OST_PROTOCOL_WHOLE ? trial->source : NULL,
                     .leave_out = set->protocol.leave_out ? trial->source : NULL};
}

typedef struct {
  const OstQuerySet *set;
  const char *folder;
  GError **errors; /* for each trial */
} Saving;

static char *
get_relative_path(const OstQuerySet *set, guint i)
{
  return g_strconcat(set->groups->pdata[set->trials[i].group], "/", set->trials[i].name, ".ply",
                     NULL);
}

gboolean
ost_query_save(const OstQuerySet *set, guint i, const char *path, GError **error)
{
  g_autoptr(OstMesh) mesh = ost_query_make(set, i, error);

  return mesh && ost_mesh_write_ply(mesh, path, NULL, error);
}

static void
save_query(guint i, gpointer data)
{
  const Saving *saving = data;
  g_autofree char *relative = get_relative_path(saving->set, i);
  g_autofree char *path = g_build_filename(saving->folder, relative, NULL);

  ost_query_save(saving->set, i, path, &saving->errors[i]);
}

/* Slices saved inside the collection would join it, and find themselves. */
static gboolean
make_folders(const OstQuerySet *set, const char *path, GError **error)
{
  g_autoptr(GFile) folder = g_file_new_for_path(path);
  g_autoptr(GFile) collection = g_file_new_for_path(set->collection->folder);
  g_autoptr(GDir) existing = g_dir_open(path, 0, NULL);

  if (g_file_has_prefix(folder, collection) || (existing && g_dir_read_name(existing)))
    return ost_fail(error, OST_ERROR_USAGE,
                    _("Queries are saved in a new or empty folder outside the collection"));
  for (guint g = 0; g < set->groups->len; g++) {
    g_autoptr(GFile) child = g_file_get_child(folder, set->groups->pdata[g]);

    if (!g_file_make_directory_with_parents(child, NULL, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
save_truth(const OstQuerySet *set, const char *folder, GError **error)
{
  g_autoptr(GString) table = g_string_new("query,kind,source\n");
  g_autofree char *path = g_build_filename(folder, "truth.csv", NULL);

  for (guint i = 0; i < set->n_trials; i++) {
    g_autofree char *query = get_relative_path(set, i);

    ost_csv_add_path(table, query);
    ost_csv_add_text(table, set->groups->pdata[set->trials[i].group]);
    ost_csv_add_path(table, set->trials[i].source->relative);
    g_string_append_c(table, '\n');
  }
  return ost_export(path, NULL, table->str, table->len, error);
}

gboolean
ost_query_set_save(const OstQuerySet *set, const char *folder, const OstProgress *progress,
                   GError **error)
{
  g_autofree GError **errors = g_new0(GError *, set->n_trials);
  gboolean ok = make_folders(set, folder, error) &&
                ost_parallel_for_progress(set->n_trials, save_query, &(Saving){set, folder, errors},
                                          _("Saving queries"), progress, error);

  for (guint i = 0; i < set->n_trials; i++)
    if (errors[i]) {
      g_propagate_error(ok ? error : NULL, errors[i]);
      ok = FALSE;
    }
  return ok && save_truth(set, folder, error);
}
