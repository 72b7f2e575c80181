#include "evaluation/matrix.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/sort.h"
#include "formats/export.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdatomic.h>

static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN);

struct OstMatrix {
  char *path;
  int fd; /* while writing, of a draft without a name, of which an interruption leaves nothing */
  atomic_int failure; /* the errno of a failed write */
  OstCollection *collection;
  GPtrArray *by_content; /* all the vessels */
  GHashTable *places;    /* from a vessel to its row, plus 1 */
  guint size;
};

static int
compare_content(gconstpointer a, gconstpointer b)
{
  return ost_key_compare((*(OstVessel *const *)a)->content, (*(OstVessel *const *)b)->content);
}

static void
place_vessels(OstMatrix *matrix, gboolean with_missing)
{
  const OstCollection *collection = matrix->collection;
  const GPtrArray *order = collection->cla_order ? collection->cla_order : collection->vessels;

  matrix->size = 0;
  for (guint i = 0; i < order->len; i++)
    if (order->pdata[i] || with_missing)
      g_hash_table_insert(matrix->places, order->pdata[i], GUINT_TO_POINTER(++matrix->size));
}

static OstMatrix *
matrix_new(const char *path, const OstCollection *collection)
{
  OstMatrix *matrix = g_new0(OstMatrix, 1);

  matrix->path = g_strdup(path);
  matrix->fd = -1;
  matrix->collection = ost_collection_ref(collection);
  matrix->by_content = g_ptr_array_new();
  g_ptr_array_extend(matrix->by_content, collection->vessels, NULL, NULL);
  g_ptr_array_sort(matrix->by_content, compare_content);
  matrix->places = g_hash_table_new(NULL, NULL);
  place_vessels(matrix, TRUE);
  return matrix;
}

/* The vessel's row and column, or -1. */
static int
find_place(const OstMatrix *matrix, const OstVessel *vessel)
{
  return GPOINTER_TO_INT(g_hash_table_lookup(matrix->places, vessel)) - 1;
}

static goffset
bytes_of_rows(const OstMatrix *matrix, guint n)
{
  return (goffset)n * matrix->size * (goffset)sizeof(float);
}

static gboolean
fail_with(const OstMatrix *matrix, int number, GError **error)
{
  g_autofree char *name = g_filename_display_name(matrix->path);

  g_set_error(error, G_IO_ERROR, g_io_error_from_errno(number), "%s: %s", name, g_strerror(number));
  return FALSE;
}

OstMatrix *
ost_matrix_open(const char *path, const OstCollection *collection, GError **error)
{
  g_autoptr(OstMatrix) matrix = matrix_new(path, collection);
  g_autofree char *name = g_filename_display_name(path);
  guint listed = matrix->size;
  struct stat status;

  matrix->fd = g_open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
  if (matrix->fd < 0 || fstat(matrix->fd, &status) != 0) {
    fail_with(matrix, errno, error);
    return NULL;
  }
  if (status.st_size != bytes_of_rows(matrix, listed))
    place_vessels(matrix, FALSE);
  if (!S_ISREG(status.st_mode) || status.st_size != bytes_of_rows(matrix, matrix->size)) {
    ost_fail(error, OST_ERROR_BAD_INPUT, _("%s: not the size of a matrix of %u × %u distances"),
             name, listed, listed);
    return NULL;
  }
  return g_steal_pointer(&matrix);
}

GArray *
ost_matrix_rank(const OstMatrix *matrix, const OstVessel *query)
{
  GArray *hits = g_array_new(FALSE, FALSE, sizeof(OstHit));
  guint n = matrix->by_content->len;
  g_autofree float *row = g_new(float, matrix->size), *distances = g_new(float, n);
  int place = find_place(matrix, query);

  if (place < 0 || pread(matrix->fd, row, bytes_of_rows(matrix, 1), bytes_of_rows(matrix, place)) !=
                       bytes_of_rows(matrix, 1))
    return hits;
  for (guint i = 0; i < n; i++) {
    int column = find_place(matrix, matrix->by_content->pdata[i]);

    distances[i] = column < 0 || isnan(row[column]) ? INFINITY : row[column];
  }
  g_autofree guint *order = ost_sort_order(distances, n);

  for (guint i = 0; i < n; i++) {
    OstHit hit = {matrix->by_content->pdata[order[i]], {.distance = distances[order[i]]}};

    if (!ost_key_equal(hit.vessel->content, query->content))
      g_array_append_val(hits, hit);
  }
  return hits;
}

char *
ost_matrix_get_name(const OstMatrix *matrix)
{
  return g_filename_display_basename(matrix->path);
}

/* A row in which every model is as far as can be, but for the row's own. */
static float *
new_row(const OstMatrix *matrix, guint place)
{
  float *row = g_new(float, matrix->size);

  for (guint i = 0; i < matrix->size; i++)
    row[i] = i == place ? 0 : G_MAXFLOAT;
  return row;
}

static void
write_row(OstMatrix *matrix, guint place, const float *row)
{
  gssize written = pwrite(matrix->fd, row, bytes_of_rows(matrix, 1), bytes_of_rows(matrix, place));

  if (written != bytes_of_rows(matrix, 1))
    matrix->failure = written < 0 ? errno : ENOSPC;
}

OstMatrix *
ost_matrix_create(const char *path, const OstCollection *collection, GError **error)
{
  g_autoptr(OstMatrix) matrix = matrix_new(path, collection);
  g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);

  if (!g_str_has_suffix(path, ".matrix")) {
    ost_fail(error, OST_ERROR_USAGE, _("The name of a matrix file must end in .matrix"));
    return NULL;
  }
  matrix->fd = g_mkstemp_full(draft, O_RDWR | O_CLOEXEC, 0600);
  if (matrix->fd < 0) {
    fail_with(matrix, errno, error);
    return NULL;
  }
  g_unlink(draft);
  for (guint place = 0; place < matrix->size && !matrix->failure; place++) {
    g_autofree float *row = new_row(matrix, place);

    write_row(matrix, place, row);
  }
  return !matrix->failure || fail_with(matrix, matrix->failure, error) ? g_steal_pointer(&matrix)
                                                                       : NULL;
}

void
ost_matrix_put(OstMatrix *matrix, const OstVessel *query, const OstResults *results)
{
  int place = find_place(matrix, query);
  float distance = 0;

  if (place < 0)
    return;
  g_autofree float *row = new_row(matrix, place);

  for (guint i = 0; i < matrix->by_content->len; i++) {
    const OstVessel *vessel = matrix->by_content->pdata[i];

    if (ost_key_equal(vessel->content, query->content) && find_place(matrix, vessel) >= 0)
      row[find_place(matrix, vessel)] = 0;
  }
  for (guint i = 0; i < results->n_hits; i++) {
    int column = find_place(matrix, results->hits[i].vessel);

    distance = fmaxf(results->hits[i].match.distance, nextafterf(distance, INFINITY));
    if (column >= 0)
      row[column] = distance;
  }
  write_row(matrix, place, row);
}

gboolean
ost_matrix_finish(OstMatrix *matrix, GError **error)
{
  if (matrix->failure)
    return fail_with(matrix, matrix->failure, error);
  g_autoptr(GMappedFile) rows = g_mapped_file_new_from_fd(matrix->fd, FALSE, error);

  return rows && ost_export(matrix->path, NULL, g_mapped_file_get_contents(rows),
                            g_mapped_file_get_length(rows), error);
}

void
ost_matrix_free(OstMatrix *matrix)
{
  if (matrix->fd >= 0)
    g_close(matrix->fd, NULL);
  g_hash_table_unref(matrix->places);
  g_ptr_array_unref(matrix->by_content);
  ost_collection_unref(matrix->collection);
  g_free(matrix->path);
  g_free(matrix);
}
