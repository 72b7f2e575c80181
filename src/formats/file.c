#include "formats/file.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_STEP (16 << 20) /* bytes between reports */

static gboolean
fail_with_errno(GError **error, int number)
{
  g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(number), g_strerror(number));
  return FALSE;
}

static gboolean
check_status(const struct stat *status, guint64 limit, GError **error)
{
  if (!S_ISREG(status->st_mode))
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("It is not an ordinary file"));
  if (status->st_size == 0)
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("The file is empty"));
  if ((guint64)status->st_size > limit) {
    g_autofree char *most = g_format_size(limit);

    return ost_fail(error, OST_ERROR_LIMIT, _("The file is larger than the limit of %s"), most);
  }
  return TRUE;
}

gboolean
ost_file_check(const char *path, guint64 limit, GError **error)
{
  struct stat status;

  if (stat(path, &status) != 0 || access(path, R_OK) != 0)
    return fail_with_errno(error, errno);
  return check_status(&status, limit, error);
}

static gboolean
read_all(int fd, guint64 limit, char **data, gsize *size, const OstProgress *progress,
         GError **error)
{
  struct stat status;

  if (fd < 0 || fstat(fd, &status) != 0)
    return fail_with_errno(error, errno);
  if (!check_status(&status, limit, error))
    return FALSE;
  *size = status.st_size;
  *data = g_try_malloc(*size + 1);
  if (!*data)
    return fail_with_errno(error, ENOMEM);
  (*data)[*size] = '\0';
  for (gsize done = 0; done < *size;) {
    gssize n = read(fd, *data + done, MIN(*size - done, READ_STEP));

    if (n < 0 && errno != EINTR)
      return fail_with_errno(error, errno);
    if (n == 0)
      return ost_fail(error, OST_ERROR_BAD_INPUT, _("The file changed while it was being read"));
    done += MAX(n, 0);
    if (*size > READ_STEP)
      ost_progress_report(progress, _("Reading"), done / READ_STEP, *size / READ_STEP);
    if (ost_progress_cancelled(progress, error))
      return FALSE;
  }
  return TRUE;
}

char *
ost_file_load(const char *path, guint64 limit, gsize *size, const OstProgress *progress,
              GError **error)
{
  int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a pipe must not block it */
  char *data = NULL;

  if (!read_all(fd, limit, &data, size, progress, error))
    g_clear_pointer(&data, g_free);
  if (fd >= 0)
    close(fd);
  return data;
}

void
ost_file_name_error(const char *path, GError **error)
{
  if (error && *error && !g_error_matches(*error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *raw = g_strdup_printf("%s: %s", name, (*error)->message);

    g_free((*error)->message);
    (*error)->message = g_utf8_make_valid(raw, -1); /* a parser may have quoted any bytes */
  }
}

void
ost_source_spend(const OstSource *source)
{
  const char *start = source->data + source->spent->size;
  gsize size = OST_SPEND_STEP - (guintptr)start % OST_SPEND_STEP;
  gsize whole_pages = size - size % sysconf(_SC_PAGESIZE);

  source->spent->n_lines += ost_text_count_lines(start, size);
  source->spent->size += size;
  madvise((char *)start + size - whole_pages, whole_pages, MADV_DONTNEED);
}
