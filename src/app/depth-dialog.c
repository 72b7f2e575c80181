#include "app/depth-dialog.h"

#include "base/i18n.h"

/* In millimetres: from a microscope's steps to a hand scanner's. */
#define FINEST 0.00001
#define COARSEST 100
#define DIGITS 5

typedef struct {
  GtkWidget *window;
  GSettings *settings;
  char *path;
  OstDepthFunc given;
  GtkSpinButton *pixel_size, *depth_step;
} Asking;

static double
take_value(Asking *asking, GtkSpinButton *button, const char *key)
{
  gtk_spin_button_update(button);
  g_settings_set_double(asking->settings, key, gtk_spin_button_get_value(button));
  return gtk_spin_button_get_value(button);
}

static void
accept_figures(Asking *asking)
{
  OstReadOptions options = {
      .pixel_size = take_value(asking, asking->pixel_size, "pixel-size"),
      .depth_step = take_value(asking, asking->depth_step, "depth-step"),
  };

  asking->given(asking->window, asking->path, &options);
}

static void
free_asking(gpointer data)
{
  g_free(((Asking *)data)->path);
  g_free(data);
}

static GtkSpinButton *
add_row(GtkWidget *list, const char *title, const char *subtitle, double value)
{
  GtkWidget *button = gtk_spin_button_new_with_range(FINEST, COARSEST, 0.01);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                "activatable-widget", button, NULL);

  g_object_set(button, "digits", DIGITS, "value", value, "valign", GTK_ALIGN_CENTER, NULL);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
  gtk_list_box_append(GTK_LIST_BOX(list), row);
  return GTK_SPIN_BUTTON(button);
}

void
ost_depth_dialog_present(GtkWidget *window, GSettings *settings, const char *path,
                         OstDepthFunc given)
{
  GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                 "width-request", 400, NULL);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
      GTK_WINDOW(window), _("Open a Depth Image"),
      _("A depth image does not record its scale. Give both in millimetres.")));
  Asking *asking = g_new(Asking, 1);

  *asking = (Asking){window, settings, g_strdup(path), given};
  asking->pixel_size = add_row(list, _("Pixel Size"), _("The width of one pixel"),
                               g_settings_get_double(settings, "pixel-size"));
  asking->depth_step = add_row(list, _("Depth Step"), _("The depth of one grey level"),
                               g_settings_get_double(settings, "depth-step"));
  gtk_widget_add_css_class(list, "boxed-list");
  adw_message_dialog_set_extra_child(dialog, list);
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "open", _("_Open"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "open", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "open");
  g_object_set_data_full(G_OBJECT(dialog), "asking", asking, free_asking);
  g_signal_connect_swapped(dialog, "response::open", G_CALLBACK(accept_figures), asking);
  gtk_window_present(GTK_WINDOW(dialog));
}
