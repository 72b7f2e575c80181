/* Messages, progress, tables and JSON on the standard streams. */
#include "base/i18n.h"
#include "cli/cli.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"
#define PROGRESS_INTERVAL (G_USEC_PER_SEC / 10)
#define COLUMN_GAP 2

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static gboolean progress_shown;

static void
erase_progress(void)
{
  if (progress_shown)
    (void)fputs(ERASE_LINE, stderr);
  progress_shown = FALSE;
}

static void
show_progress(const char *stage, guint done, guint total, gpointer data)
{
  static gint64 last;
  gint64 now = g_get_monotonic_time();

  pthread_mutex_lock(&lock);
  if (done == total) {
    erase_progress();
  } else if (now - last >= PROGRESS_INTERVAL) {
    (void)fprintf(stderr, ERASE_LINE "%s  %u/%u", stage, done, total);
    progress_shown = TRUE;
    last = now;
  }
  pthread_mutex_unlock(&lock);
}

const OstProgress *
ost_cli_get_progress(void)
{
  static const OstProgress progress = {.report = show_progress};

  return isatty(STDERR_FILENO) ? &progress : NULL;
}

void
ost_cli_clear_progress(void)
{
  pthread_mutex_lock(&lock);
  erase_progress();
  pthread_mutex_unlock(&lock);
}

void
ost_cli_warn(const char *format, ...)
{
  va_list args;

  va_start(args, format);
  g_autofree char *message = g_strdup_vprintf(format, args);

  va_end(args);
  pthread_mutex_lock(&lock);
  erase_progress();
  (void)fprintf(stderr, "ostrakon-cli: %s\n", message);
  pthread_mutex_unlock(&lock);
}

void
ost_cli_warn_skipped(const GPtrArray *skipped)
{
  for (guint i = 0; i < skipped->len; i++)
    ost_cli_warn(_("Skipped: %s"), ((OstSkipped *)skipped->pdata[i])->reason);
}

void
ost_cli_print_json(JsonBuilder *builder)
{
  g_autofree char *text = ost_json_to_text(builder);

  ost_cli_clear_progress();
  g_print("%s", text);
}

void
ost_cli_add_cell(GString *row, const char *text)
{
  for (; text && *text; text++)
    g_string_append_c(row, g_ascii_iscntrl(*text) ? ' ' : *text);
  g_string_append_c(row, '\t');
}

static guint
measure_text(const char *text)
{
  guint width = 0;

  for (; *text; text = g_utf8_next_char(text)) {
    gunichar letter = g_utf8_get_char(text);

    width += g_unichar_iszerowidth(letter) ? 0 : 1 + g_unichar_iswide(letter);
  }
  return width;
}

void
ost_cli_print_table(const char *text, const char *alignment)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(valid), "\n", -1);
  g_autoptr(GArray) widths = g_array_new(FALSE, TRUE, sizeof(guint));

  for (guint i = 0; lines[i]; i++) {
    g_auto(GStrv) cells = g_strsplit(lines[i], "\t", -1);

    g_array_set_size(widths, MAX(widths->len, g_strv_length(cells)));
    for (guint k = 0; cells[k]; k++)
      g_array_index(widths, guint, k) =
          MAX(g_array_index(widths, guint, k), measure_text(cells[k]));
  }
  ost_cli_clear_progress();
  for (guint i = 0; lines[i]; i++) {
    g_auto(GStrv) cells = g_strsplit(lines[i], "\t", -1);
    g_autoptr(GString) line = g_string_new(NULL);

    for (guint k = 0; cells[k]; k++) {
      int spare = (int)(g_array_index(widths, guint, k) - measure_text(cells[k]));
      int before = k < strlen(alignment) && alignment[k] == 'r' ? spare : 0;

      g_string_append_printf(line, "%*s%s%*s", before, "", cells[k], spare - before + COLUMN_GAP,
                             "");
    }
    g_print("%s\n", g_strchomp(line->str));
  }
}
