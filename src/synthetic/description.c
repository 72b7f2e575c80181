#include "synthetic/description.h"

#include "synthetic/synthetic.h"

#include <pthread.h>

static const guint8 forms_text[] = {
#embed "../../data/forms.ini"
};
static const guint8 wares_text[] = {
#embed "../../data/wares.ini"
};

static pthread_once_t loaded = PTHREAD_ONCE_INIT;
static GKeyFile *forms, *wares;
static char **form_names;

static GKeyFile *
load_file(const guint8 *text, gsize size)
{
  GKeyFile *file = g_key_file_new();
  g_autoptr(GError) error = NULL;

  g_key_file_load_from_data(file, (const char *)text, size, G_KEY_FILE_NONE, &error);
  g_assert_no_error(error);
  return file;
}

static void
load(void)
{
  forms = load_file(forms_text, sizeof forms_text);
  wares = load_file(wares_text, sizeof wares_text);
  form_names = g_key_file_get_groups(forms, NULL);
}

GKeyFile *
ost_description_forms(void)
{
  pthread_once(&loaded, load);
  return forms;
}

GKeyFile *
ost_description_wares(void)
{
  pthread_once(&loaded, load);
  return wares;
}

guint
ost_synthetic_n_forms(void)
{
  pthread_once(&loaded, load);
  return g_strv_length(form_names);
}

const char *
ost_synthetic_form_name(guint form)
{
  g_return_val_if_fail(form < ost_synthetic_n_forms(), NULL);
  return form_names[form];
}

GArray *
ost_description_numbers(GKeyFile *file, const char *group, const char *key)
{
  g_autofree char *text = g_key_file_get_value(file, group, key, NULL);
  g_auto(GStrv) words = g_strsplit_set(text ? text : "", ", ", -1);
  GArray *numbers = g_array_new(FALSE, FALSE, sizeof(float));

  for (char **word = words; *word; word++)
    if (**word)
      g_array_append_vals(numbers, &(float){g_ascii_strtod(*word, NULL)}, 1);
  return numbers;
}

float
ost_description_number(GKeyFile *file, const char *group, const char *key, float fallback)
{
  g_autoptr(GArray) numbers = ost_description_numbers(file, group, key);

  return numbers->len ? g_array_index(numbers, float, 0) : fallback;
}
