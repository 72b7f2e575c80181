/* An entry is a 64-byte header, which holds a checksum of its key and its bytes, and then the
 * bytes. The checksum is tested on every use, so nothing need be synced to the disk: what a power
 * cut or a bad block spoils is rebuilt. A file's modification time is when it was last used. */
#include "collection/cache.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#define ALIGNMENT 64

/* Smaller entries are read: that is quicker than mapping, and a process has only some 65,000 maps.
 */
#define LEAST_MAPPED ((gsize)32 * 1024)
#define MOST_MAPS 50000

/* The time of use is kept only this exactly, so that reading seldom writes. */
#define USE_SECONDS 3600

/* A file that is still unfinished after this long was left by a killed process. */
#define ABANDONED_SECONDS 3600
#define UNFINISHED "unfinished-"

/* During long work the cache is measured each time that so much has been written. */
#define TRIM_INTERVAL 256000000

/* The file that holds the bound, beside the folders of entries. */
#define LIMIT_FILE "limit"

typedef struct {
  OstKey checksum;
  char padding[ALIGNMENT - sizeof(OstKey)];
} Header;

typedef struct {
  char *start;
  gsize size;
  gboolean mapped;
} Block;

static _Atomic guint64 written_since_trim;
static atomic_uint n_maps;
static atomic_int failure; /* an errno value */

char *
ost_cache_get_folder(void)
{
  return g_build_filename(g_get_user_cache_dir(), "ostrakon", NULL);
}

static char *
locate(const char *kind, const char *name)
{
  g_autofree char *folder = ost_cache_get_folder();

  return g_build_filename(folder, kind, name, NULL);
}

static Header
make_header(OstKey key, gconstpointer data, gsize size)
{
  return (Header){ost_key_join(key, ost_key_of_data(data, size))};
}

static void
free_block(gpointer data)
{
  Block *block = data;

  if (block->mapped) {
    munmap(block->start, block->size);
    n_maps--;
  } else {
    g_aligned_free(block->start);
  }
  g_free(block);
}

static GBytes *
wrap_block(Block block)
{
  return g_bytes_new_with_free_func(block.start + sizeof(Header), block.size - sizeof(Header),
                                    free_block, g_memdup2(&block, sizeof block));
}

static GBytes *
load(int fd, gsize size, Header *header)
{
  Block block = {NULL, size, size >= LEAST_MAPPED && n_maps < MOST_MAPS};
  gboolean whole = TRUE;

  if (block.mapped) {
    block.start = mmap(NULL, size, PROT_READ, MAP_SHARED | MAP_POPULATE, fd, 0);
    if (block.start == MAP_FAILED)
      return NULL;
    n_maps++;
  } else {
    block.start = g_aligned_alloc(size, 1, ALIGNMENT);
    whole = read(fd, block.start, size) == (gssize)size;
  }
  g_autoptr(GBytes) bytes = wrap_block(block);

  memcpy(header, block.start, sizeof *header);
  return whole ? g_steal_pointer(&bytes) : NULL;
}

static GBytes *
open_entry(const char *kind, OstKey key, Header *header)
{
  g_autofree char *path = locate(kind, ost_key_text(key).digits);
  int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  GBytes *bytes = NULL;
  struct stat status;

  if (fd < 0)
    return NULL;
  if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
      status.st_size >= (off_t)sizeof(Header)) {
    bytes = load(fd, status.st_size, header);
    if (time(NULL) - status.st_mtime > USE_SECONDS)
      futimens(fd, NULL);
  }
  close(fd);
  return bytes;
}

GBytes *
ost_cache_get(const char *kind, OstKey key)
{
  Header stored;
  g_autoptr(GBytes) bytes = open_entry(kind, key, &stored);

  if (!bytes)
    return NULL;
  Header due = make_header(key, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

  return ost_key_equal(stored.checksum, due.checksum) ? g_steal_pointer(&bytes) : NULL;
}

gboolean
ost_cache_get_value(const char *kind, OstKey key, gpointer value, gsize size)
{
  g_autoptr(GBytes) bytes = ost_cache_get(kind, key);

  if (!bytes || g_bytes_get_size(bytes) != size)
    return FALSE;
  memcpy(value, g_bytes_get_data(bytes, NULL), size);
  return TRUE;
}

gboolean
ost_cache_has(const char *kind, OstKey key)
{
  g_autofree char *path = locate(kind, ost_key_text(key).digits);

  return g_file_test(path, G_FILE_TEST_EXISTS);
}

static gboolean
write_all(int fd, const char *data, gsize size)
{
  for (gssize done; size > 0; data += done, size -= done) {
    done = TEMP_FAILURE_RETRY(write(fd, data, size));
    if (done < 0)
      return FALSE;
  }
  return TRUE;
}

static int
create_unfinished(const char *kind, char **path)
{
  g_autofree char *folder = locate(kind, NULL);

  *path = locate(kind, UNFINISHED "XXXXXX");
  return g_mkdir_with_parents(folder, 0700) == 0 ? mkostemp(*path, O_CLOEXEC) : -1;
}

void
ost_cache_put(const char *kind, OstKey key, gconstpointer data, gsize size)
{
  Header header = make_header(key, data, size);
  g_autofree char *path = locate(kind, ost_key_text(key).digits);
  g_autofree char *unfinished = NULL;
  int fd = create_unfinished(kind, &unfinished);

  if (fd < 0) {
    failure = errno;
    return;
  }
  gboolean whole = write_all(fd, (const char *)&header, sizeof header) && write_all(fd, data, size);

  if (close(fd) != 0 || !whole || rename(unfinished, path) != 0) {
    if (errno != ENOENT) /* which only means that the cache was cleared meanwhile */
      failure = errno;
    g_unlink(unfinished);
  } else if (atomic_fetch_add(&written_since_trim, size) > TRIM_INTERVAL) {
    ost_cache_trim();
  }
}

GBytes *
ost_cache_keep(const char *kind, OstKey key, GBytes *bytes)
{
  gsize size;
  gconstpointer data = g_bytes_get_data(bytes, &size);

  ost_cache_put(kind, key, data, size);
  GBytes *stored = size >= LEAST_MAPPED ? ost_cache_get(kind, key) : NULL;

  if (stored)
    return stored;
  Block block = {g_aligned_alloc(sizeof(Header) + size, 1, ALIGNMENT), sizeof(Header) + size};

  if (size > 0)
    memcpy(block.start + sizeof(Header), data, size);
  return wrap_block(block);
}

char *
ost_cache_take_failure(void)
{
  int cause = atomic_exchange(&failure, 0);
  g_autofree char *folder = ost_cache_get_folder();
  g_autofree char *shown = g_filename_display_name(folder);

  if (cause == 0)
    return NULL;
  return g_strdup_printf(_("The index could not be saved in “%s”, and will be built again: %s"),
                         shown, g_strerror(cause));
}

typedef struct {
  char *path;
  guint64 size; /* on the disk */
  gint64 used;  /* in microseconds */
} Entry;

static void
clear_entry(gpointer entry)
{
  g_free(((Entry *)entry)->path);
}

/* Lists the entries, and removes abandoned files on the way. Links in the cache are not followed.
 */
static GArray *
list_entries(guint64 *total)
{
  g_autofree char *folder = ost_cache_get_folder();
  FTS *walk = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));

  g_array_set_clear_func(entries, clear_entry);
  *total = 0;
  for (FTSENT *file; walk && (file = fts_read(walk));) {
    const struct stat *status = file->fts_statp;

    if (file->fts_info != FTS_F || g_str_equal(file->fts_name, LIMIT_FILE))
      continue;
    if (g_str_has_prefix(file->fts_name, UNFINISHED) &&
        time(NULL) - status->st_mtime > ABANDONED_SECONDS) {
      g_unlink(file->fts_path);
      continue;
    }
    Entry entry = {g_strdup(file->fts_path), status->st_blocks * S_BLKSIZE,
                   status->st_mtime * G_USEC_PER_SEC + status->st_mtim.tv_nsec / 1000};

    g_array_append_val(entries, entry);
    *total += entry.size;
  }
  if (walk)
    fts_close(walk);
  return entries;
}

static int
compare_use(gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;

  return (first->used > second->used) - (first->used < second->used);
}

static void
shrink_to(guint64 most)
{
  guint64 total;
  g_autoptr(GArray) entries = list_entries(&total);

  g_array_sort(entries, compare_use);
  for (guint i = 0; i < entries->len && (total > most || most == 0); i++) {
    const Entry *entry = &g_array_index(entries, Entry, i);

    g_unlink(entry->path);
    total -= entry->size;
  }
}

guint64
ost_cache_measure(void)
{
  guint64 total;

  g_array_unref(list_entries(&total));
  return total;
}

guint64
ost_cache_get_limit(void)
{
  g_autofree char *path = locate(LIMIT_FILE, NULL);
  g_autofree char *text = NULL;
  guint64 limit = OST_CACHE_DEFAULT_LIMIT;

  if (g_file_get_contents(path, &text, NULL, NULL))
    g_ascii_string_to_unsigned(g_strstrip(text), 10, 0, G_MAXUINT64, &limit, NULL);
  return limit;
}

gboolean
ost_cache_set_limit(guint64 bytes, GError **error)
{
  g_autofree char *folder = ost_cache_get_folder();
  g_autofree char *path = locate(LIMIT_FILE, NULL);
  g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT "\n", bytes);

  g_mkdir_with_parents(folder, 0700);
  if (!g_file_set_contents(path, text, -1, error))
    return FALSE;
  shrink_to(bytes);
  return TRUE;
}

void
ost_cache_trim(void)
{
  if (atomic_exchange(&written_since_trim, 0) > 0)
    shrink_to(ost_cache_get_limit());
}

void
ost_cache_clear(void)
{
  shrink_to(0);
}
