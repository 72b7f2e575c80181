#include "app/preferences.h"

#include "app/dialogs.h"
#include "app/widgets.h"
#include "app/worker.h"
#include "base/i18n.h"
#include "collection/cache.h"

#define GIGABYTE 1e9

#define OST_TYPE_PREFERENCES (ost_preferences_get_type())
G_DECLARE_FINAL_TYPE(OstPreferences, ost_preferences, OST, PREFERENCES, AdwPreferencesWindow)

struct _OstPreferences {
  AdwPreferencesWindow parent;
  GtkWidget *style, *reopen, *limit, *use, *clear;
  OstWorker *worker;
};

G_DEFINE_FINAL_TYPE(OstPreferences, ost_preferences, ADW_TYPE_PREFERENCES_WINDOW)

/* In the order of the style row. */
static const char *const styles[] = {"system", "light", "dark"};

typedef struct {
  gboolean clear;
  guint64 limit; /* to be set, unless 0 */
  guint64 size;
} Survey;

static void
run_survey(gpointer data, const OstProgress *progress, GError **error)
{
  Survey *job = data;

  if (job->limit > 0 && ost_cache_set_limit(job->limit, error))
    ost_cache_trim();
  if (job->clear)
    ost_cache_clear();
  job->size = ost_cache_measure();
}

static void
show_survey(gpointer owner, gpointer data, const GError *error)
{
  OstPreferences *self = owner;
  const Survey *job = data;
  g_autofree char *size = g_format_size(job->size);

  adw_action_row_set_subtitle(ADW_ACTION_ROW(self->use), size);
  gtk_widget_set_sensitive(self->clear, job->size > 0);
  ost_show_error(owner, _("The Limit Could Not Be Set"), error);
}

static const OstJobType survey_type = {run_survey, show_survey, g_free};

static void
survey(OstPreferences *self, GtkWidget *cause)
{
  Survey *job = g_new0(Survey, 1);

  job->clear = cause == self->clear;
  if (cause == self->limit)
    job->limit = GIGABYTE * gtk_spin_button_get_value(GTK_SPIN_BUTTON(cause));
  ost_worker_follow(self->worker, job);
}

static gboolean
style_to_position(GValue *position, GVariant *style, gpointer data)
{
  for (guint i = 0; i < G_N_ELEMENTS(styles); i++)
    if (g_str_equal(styles[i], g_variant_get_string(style, NULL)))
      g_value_set_uint(position, i);
  return TRUE;
}

static GVariant *
position_to_style(const GValue *position, const GVariantType *type, gpointer data)
{
  return g_variant_new_string(styles[g_value_get_uint(position) % G_N_ELEMENTS(styles)]);
}

void
ost_preferences_present(GtkWindow *parent, GSettings *settings)
{
  OstPreferences *self = g_object_new(OST_TYPE_PREFERENCES, "transient-for", parent, NULL);

  g_settings_bind_with_mapping(settings, "style", self->style, "selected", G_SETTINGS_BIND_DEFAULT,
                               style_to_position, position_to_style, NULL, NULL);
  g_settings_bind(settings, "reopen", self->reopen, "active", G_SETTINGS_BIND_DEFAULT);
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->limit), ost_cache_get_limit() / GIGABYTE);
  g_signal_connect_swapped(self->limit, "value-changed", G_CALLBACK(survey), self);
  survey(self, NULL);
  gtk_window_present(GTK_WINDOW(self));
}

static void
ost_preferences_class_init(OstPreferencesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/preferences.ui");
  gtk_widget_class_bind_template_child(widget_class, OstPreferences, style);
  gtk_widget_class_bind_template_child(widget_class, OstPreferences, reopen);
  gtk_widget_class_bind_template_child(widget_class, OstPreferences, limit);
  gtk_widget_class_bind_template_child(widget_class, OstPreferences, use);
  gtk_widget_class_bind_template_child(widget_class, OstPreferences, clear);
  gtk_widget_class_bind_template_callback(widget_class, survey);
}

static void
ost_preferences_init(OstPreferences *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->worker = ost_worker_new(self, &survey_type);
}
