#include "collection/key.h"

#include "base/error.h"
#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#if __has_include(<xxh_x86dispatch.h>) && defined(__x86_64__)
#include <xxh_x86dispatch.h> /* the same hashes, with the widest vectors that the CPU has */
#else
#include <xxhash.h>
#endif

/* Small enough to stay in the processor's cache between reading and hashing. */
#define PIECE_SIZE ((gsize)128 * 1024)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(XXH3_state_t, XXH3_freeState)

static OstKey
to_key(XXH128_hash_t hash)
{
  return (OstKey){hash.high64, hash.low64};
}

/* The library picks its vector code on the first call, without a lock. */
[[gnu::constructor]] static void
choose_vector_code(void)
{
  static const char long_enough[1024];
  volatile guint64 hash = XXH3_128bits(long_enough, sizeof long_enough).low64;

  (void)hash;
}

OstKey
ost_key_of_data(gconstpointer data, gsize size)
{
  return to_key(XXH3_128bits(data, size));
}

/* Returns the cause of a failure, or NULL. */
static const char *
hash_open_file(int fd, OstKey *key)
{
  g_autoptr(XXH3_state_t) state = XXH3_createState();
  g_autofree char *piece = g_malloc(PIECE_SIZE);
  struct stat status;
  gssize got;

  if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
    return _("it is not a file");
  XXH3_128bits_reset(state);
  while ((got = TEMP_FAILURE_RETRY(read(fd, piece, PIECE_SIZE))) > 0)
    XXH3_128bits_update(state, piece, got);
  *key = to_key(XXH3_128bits_digest(state));
  return got < 0 ? g_strerror(errno) : NULL;
}

gboolean
ost_key_of_file(const char *path, OstKey *key, GError **error)
{
  int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  const char *cause = fd < 0 ? g_strerror(errno) : hash_open_file(fd, key);
  g_autofree char *shown = g_filename_display_name(path);

  if (fd >= 0)
    close(fd);
  return !cause || ost_fail(error, OST_ERROR_BAD_INPUT, _("Cannot read “%s”: %s"), shown, cause);
}

OstKey
ost_key_derive(OstKey source, const char *format, ...)
{
  g_autoptr(GString) recipe = g_string_new_len((const char *)&source, sizeof source);
  va_list args;

  va_start(args, format);
  g_string_append_vprintf(recipe, format, args);
  va_end(args);
  return ost_key_of_data(recipe->str, recipe->len);
}

OstKey
ost_key_join(OstKey first, OstKey second)
{
  return ost_key_of_data((OstKey[]){first, second}, 2 * sizeof(OstKey));
}

OstKeyText
ost_key_text(OstKey key)
{
  OstKeyText text;

  g_snprintf(text.digits, sizeof text.digits,
             "%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", key.high, key.low);
  return text;
}

int
ost_key_compare(OstKey a, OstKey b)
{
  if (a.high != b.high)
    return a.high < b.high ? -1 : 1;
  return (a.low > b.low) - (a.low < b.low);
}
