/* Words parted by white space: "PSB", a version, the counts of classes and models; then for each
 * class its name, its parent's, its count of models and their ids. */
#include "collection/cla.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/text.h"

#define N_HEADER_WORDS 4
#define WHITE_SPACE " \t\r\n"

static gboolean
parse(OstCla *cla, char *text)
{
  char *rest = text + ost_text_mark_size(text);

  for (guint i = 0; i < N_HEADER_WORDS; i++) {
    const char *word = strtok_r(NULL, WHITE_SPACE, &rest);

    if (!word || (i == 0 && !g_str_equal(word, "PSB")))
      return FALSE;
  }
  for (const char *name; (name = strtok_r(NULL, WHITE_SPACE, &rest));) {
    const char *parent = strtok_r(NULL, WHITE_SPACE, &rest);
    const char *count = parent ? strtok_r(NULL, WHITE_SPACE, &rest) : NULL;
    guint64 n;

    if (!count || !g_ascii_string_to_unsigned(count, 10, 0, G_MAXUINT, &n, NULL))
      return FALSE;
    for (; n > 0; n--) {
      const char *id = strtok_r(NULL, WHITE_SPACE, &rest);

      if (!id)
        return FALSE;
      g_ptr_array_add(cla->models, ost_cla_name_model(id));
      g_ptr_array_add(cla->classes, g_utf8_make_valid(name, -1));
    }
  }
  return TRUE;
}

OstCla *
ost_cla_read(const char *path, GError **error)
{
  g_autofree char *text = NULL;

  if (!g_file_get_contents(path, &text, NULL, error))
    return NULL;
  g_autoptr(OstCla) cla = g_new(OstCla, 1);
  g_autofree char *shown = g_filename_display_name(path);

  cla->models = g_ptr_array_new_with_free_func(g_free);
  cla->classes = g_ptr_array_new_with_free_func(g_free);
  if (parse(cla, text))
    return g_steal_pointer(&cla);
  ost_fail(error, OST_ERROR_BAD_INPUT, _("“%s” is not a whole Princeton classification file"),
           shown);
  return NULL;
}

void
ost_cla_free(OstCla *cla)
{
  g_ptr_array_unref(cla->models);
  g_ptr_array_unref(cla->classes);
  g_free(cla);
}

char *
ost_cla_name_model(const char *path)
{
  g_autofree char *name = g_path_get_basename(path);
  char *dot = strrchr(name, '.');

  if (dot)
    *dot = '\0';
  return g_strconcat(name[strspn(name, "0123456789")] ? "" : "m", name, NULL);
}
