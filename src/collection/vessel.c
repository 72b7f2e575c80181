#include "collection/vessel.h"

#include "base/error.h"
#include "base/i18n.h"
#include "collection/cache.h"
#include "collection/content.h"
#include "collection/corrections.h"
#include "collection/mesh-cache.h"
#include "collection/reading.h"
#include "formats/formats.h"
#include "mesh/simplify.h"

#include <pthread.h>

/* Files this large are parsed one at a time, so that memory does not grow with the thread count. */
#define LARGE_FILE ((goffset)200 * 1000 * 1000)

typedef struct {
  OstVessel vessel;
  OstReadOptions options;
  goffset file_size;
  gboolean settled;
  gboolean alone; /* in no collection */
} Private;

OstVessel *
ost_vessel_new(const char *path, const char *relative, const char *place, const struct stat *status)
{
  Private *private = g_atomic_rc_box_new0(Private);
  OstVessel *vessel = &private->vessel;
  const char *slash = strchr(relative, G_DIR_SEPARATOR);

  vessel->path = g_strdup(path);
  vessel->relative = g_strdup(relative);
  vessel->place = g_strdup(place);
  vessel->name = g_utf8_make_valid(strrchr(place, G_DIR_SEPARATOR) + 1, -1);
  char *dot = strrchr(vessel->name, '.');

  if (dot && dot > vessel->name)
    *dot = '\0';
  vessel->given_class = slash ? g_utf8_make_valid(relative, slash - relative) : NULL;
  vessel->class_name = g_strdup(vessel->given_class);
  if (status) {
    vessel->signature = ost_file_sign(place, status);
    private->file_size = status->st_size;
    private->settled = ost_file_is_settled(status);
  }
  return vessel;
}

OstVessel *
ost_vessel_copy(const OstVessel *vessel)
{
  OstVessel *copy = g_atomic_rc_box_dup(sizeof(Private), (OstVessel *)vessel);
  char **texts[] = {&copy->path, &copy->relative,    &copy->place,
                    &copy->name, &copy->given_class, &copy->class_name};

  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    *texts[i] = g_strdup(*texts[i]);
  return copy;
}

OstVessel *
ost_vessel_ref(const OstVessel *vessel)
{
  return g_atomic_rc_box_acquire((OstVessel *)vessel);
}

static void
clear_vessel(gpointer data)
{
  OstVessel *vessel = data;

  g_free(vessel->path);
  g_free(vessel->relative);
  g_free(vessel->place);
  g_free(vessel->name);
  g_free(vessel->class_name);
  g_free(vessel->given_class);
  g_free(vessel->inventory);
  g_strfreev(vessel->fields);
}

void
ost_vessel_unref(OstVessel *vessel)
{
  g_atomic_rc_box_release_full(vessel, clear_vessel);
}

gboolean
ost_vessel_is_settled(const OstVessel *vessel)
{
  return ((const Private *)vessel)->settled;
}

OstKey
ost_vessel_key(const OstVessel *vessel, const char *recipe)
{
  const OstFormat *format = ost_format_for_path(vessel->path);
  const OstReadOptions *options = &((const Private *)vessel)->options;
  const double image[] = {options->pixel_size, options->depth_step};

  return ost_key_join(ost_key_derive(vessel->content, "%s %d %s", format ? format->suffix : "",
                                     OST_READER_VERSION, recipe),
                      ost_key_of_data(image, sizeof image));
}

/* What was read is cached under the vessel's content key, so it must have been that content. */
static gboolean
check_unchanged(const OstVessel *vessel, GError **error)
{
  struct stat status;
  OstKey content;

  if (ost_vessel_is_settled(vessel) && stat(vessel->path, &status) == 0 &&
      ost_key_equal(ost_file_sign(vessel->place, &status), vessel->signature))
    return TRUE;
  if (!ost_content_key(vessel->path, &content, NULL, error))
    return FALSE;
  if (ost_key_equal(content, vessel->content))
    return TRUE;
  g_autofree char *shown = g_filename_display_name(vessel->path);

  return ost_fail(error, OST_ERROR_BAD_INPUT, _("“%s” has changed since it was opened"), shown);
}

/* Loads the textures, unless `textured` is given: that only learns whether there are any. */
static OstMesh *
read_scan(const OstVessel *vessel, gboolean *textured, GString *sought, const OstProgress *progress,
          GError **error)
{
  OstReadOptions options = ((const Private *)vessel)->options;

  options.textures = !textured;
  options.names_textures = textured;
  options.sought = sought;
  g_autoptr(OstMesh) scan = ost_mesh_read(vessel->path, &options, progress, error);

  return scan && check_unchanged(vessel, error) ? g_steal_pointer(&scan) : NULL;
}

/* A working mesh is worth its room on the disk if making it takes much longer than loading it. */
static gboolean
is_slow_to_read(const OstVessel *vessel)
{
  const OstFormat *format = ost_format_for_path(vessel->path);

  return (vessel->facts.n_triangles ?: vessel->facts.n_vertices) > OST_WORKING_SIZE ||
         (format && format->by_path);
}

/* Parses the file into its working mesh, and gives the facts of the scan unless that is NULL. */
static OstMesh *
parse(const OstVessel *vessel, OstFacts *facts, const OstProgress *progress, GError **error)
{
  static pthread_mutex_t large_lock = PTHREAD_MUTEX_INITIALIZER;
  gboolean large = ((const Private *)vessel)->file_size > LARGE_FILE;
  const OstProgress silent = {progress ? progress->cancellable : NULL};
  gboolean textured = FALSE;

  if (large)
    pthread_mutex_lock(&large_lock);
  OstMesh *scan = read_scan(vessel, &textured, NULL, &silent, error);
  OstMesh *mesh = scan ? ost_mesh_working_progress(scan, &silent, error) : NULL;

  if (mesh && facts) {
    *facts = (OstFacts){scan->n_vertices,    scan->n_triangles,
                        ost_mesh_area(scan), 2.0 * ost_mesh_sphere(mesh).radius,
                        .unit = mesh->unit,  .textured = textured};
    memcpy(facts->origin, mesh->origin, sizeof facts->origin);
    ost_mesh_bounds(mesh, &facts->low, &facts->high);
  }
  g_clear_pointer(&scan, ost_mesh_unref);
  if (large)
    pthread_mutex_unlock(&large_lock);
  if (mesh && is_slow_to_read(vessel))
    ost_mesh_cache_put(ost_vessel_key(vessel, "mesh"), mesh);
  return mesh;
}

/* A scene that runs into the importer's limits has cost seconds, and would at every opening. So the
 * message is kept, for this path and language. A file that is opened alone is always tried. */
static OstMesh *
parse_unless_refused(OstVessel *vessel, const OstProgress *progress, GError **error)
{
  if (((Private *)vessel)->alone || !is_slow_to_read(vessel))
    return parse(vessel, &vessel->facts, progress, error);
  OstKey key = ost_key_derive(ost_vessel_key(vessel, "refusal"), "%s %s", vessel->path,
                              g_get_language_names()[0]);
  g_autoptr(GBytes) refusal = ost_cache_get("refusals", key);
  g_autoptr(GError) failure = NULL;

  if (refusal) {
    ost_fail(error, OST_ERROR_LIMIT, "%s", (const char *)g_bytes_get_data(refusal, NULL));
    return NULL;
  }
  OstMesh *mesh = parse(vessel, &vessel->facts, progress, &failure);

  if (g_error_matches(failure, OST_ERROR, OST_ERROR_LIMIT) && check_unchanged(vessel, NULL))
    ost_cache_put("refusals", key, failure->message, strlen(failure->message) + 1);
  if (failure)
    g_propagate_error(error, g_steal_pointer(&failure));
  return mesh;
}

gboolean
ost_vessel_examine(OstVessel *vessel, OstMesh **mesh, const OstProgress *progress, GError **error)
{
  gboolean has_parts;

  if (!ost_content_key(vessel->path, &vessel->content, &has_parts, error))
    return FALSE;
  ((Private *)vessel)->settled &= !has_parts;
  OstKey key = ost_vessel_key(vessel, OST_FACTS_RECIPE);

  if (!ost_cache_get_value("facts", key, &vessel->facts, sizeof vessel->facts)) {
    g_autoptr(OstMesh) parsed = parse_unless_refused(vessel, progress, error);

    if (!parsed)
      return FALSE;
    if (!((Private *)vessel)->alone || is_slow_to_read(vessel)) /* a query is read in any case */
      ost_cache_put("facts", key, &vessel->facts, sizeof vessel->facts);
    if (mesh)
      *mesh = g_steal_pointer(&parsed);
  }
  vessel->unit = vessel->facts.unit;
  return TRUE;
}

OstMesh *
ost_vessel_read(const OstVessel *vessel, const OstProgress *progress, GError **error)
{
  OstMesh *mesh =
      is_slow_to_read(vessel) ? ost_mesh_cache_get(ost_vessel_key(vessel, "mesh")) : NULL;

  return mesh ?: parse(vessel, NULL, progress, error);
}

static OstKey
key_in_memory(const OstVessel *vessel)
{
  return ost_key_derive(ost_vessel_key(vessel, "mesh"), "%a %d", vessel->unit.metres,
                        vessel->unit.assumed);
}

/* Gives a mesh that is not yet shared the vessel's unit, and keeps it in memory. */
static OstMesh *
adopt_mesh(const OstVessel *vessel, OstMesh *mesh)
{
  if (mesh) {
    mesh->unit = vessel->unit;
    ost_mesh_cache_remember(key_in_memory(vessel), mesh);
  }
  return mesh;
}

OstMesh *
ost_vessel_load_mesh(const OstVessel *vessel, GError **error)
{
  return ost_mesh_cache_recall(key_in_memory(vessel))
             ?: adopt_mesh(vessel, ost_vessel_read(vessel, NULL, error));
}

OstMesh *
ost_vessel_load_scan(const OstVessel *vessel, GError **error)
{
  g_autoptr(GString) sought = g_string_new(NULL);
  OstMesh *scan = read_scan(vessel, NULL, sought, NULL, error);

  if (scan && vessel->facts.textured)
    ost_content_note_textures(vessel, sought);
  if (scan)
    scan->unit = vessel->unit;
  return scan;
}

OstMesh *
ost_vessel_load_textured(const OstVessel *vessel, GError **error)
{
  if (!vessel->facts.textured)
    return ost_vessel_load_mesh(vessel, error);
  g_autoptr(OstMesh) scan = ost_vessel_load_scan(vessel, error);
  OstMesh *mesh = scan ? ost_mesh_working(scan) : NULL;

  if (mesh)
    mesh->unit = vessel->unit;
  return mesh;
}

static OstVessel *
new_alone(const char *path)
{
  g_autofree char *parent = g_path_get_dirname(path);
  g_autofree char *parent_place = realpath(parent, NULL) ?: g_canonicalize_filename(parent, NULL);
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *place = g_build_filename(parent_place, name, NULL);
  struct stat status;

  return ost_vessel_new(path, name, place, stat(path, &status) == 0 ? &status : NULL);
}

OstVessel *
ost_vessel_open(const char *path, OstRecords *records, GError **error)
{
  return ost_vessel_open_image(path, 0, 0, records, error);
}

OstVessel *
ost_vessel_open_image(const char *path, double pixel_size, double depth_step, OstRecords *records,
                      GError **error)
{
  g_autoptr(OstVessel) vessel = new_alone(path);
  g_autoptr(OstMesh) mesh = NULL;

  ((Private *)vessel)->alone = TRUE;
  ((Private *)vessel)->options =
      (OstReadOptions){.pixel_size = pixel_size, .depth_step = depth_step};
  if (!ost_vessel_examine(vessel, &mesh, NULL, error) ||
      (records && !ost_records_correct_alone(records, vessel, error)))
    return NULL;
  adopt_mesh(vessel, mesh);
  return g_steal_pointer(&vessel);
}

gboolean
ost_vessel_recall_unit(const char *path, OstRecords *records, OstUnit *unit, GError **error)
{
  g_autoptr(OstVessel) vessel = new_alone(path);

  vessel->unit = *unit;
  if (!ost_content_key(path, &vessel->content, NULL, error) ||
      !ost_records_correct_alone(records, vessel, error))
    return FALSE;
  *unit = vessel->unit;
  return TRUE;
}
