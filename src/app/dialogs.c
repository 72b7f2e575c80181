#include "app/dialogs.h"

#include "app/window.h"
#include "base/i18n.h"

typedef struct {
  GtkFileChooserNative *chooser;
  GtkWidget *widget;
  OstChosenFunc chosen;
} Request;

/* Choosers are modal, so there is one at most. */
static Request request;

static void
answer(GtkFileChooser *chooser, int response)
{
  g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);
  g_autofree char *path = file ? g_file_get_path(file) : NULL;
  GtkWidget *widget = request.widget;

  g_clear_weak_pointer(&request.widget);
  gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(chooser));
  g_clear_object(&request.chooser);
  if (response == GTK_RESPONSE_ACCEPT && path && widget)
    request.chosen(widget, path);
}

static void
add_filters(GtkFileChooser *chooser, const char *suffixes)
{
  g_autoptr(GtkFileFilter) suitable = gtk_file_filter_new();
  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
  g_auto(GStrv) list = g_strsplit(suffixes, " ", -1);

  gtk_file_filter_set_name(suitable, _("Supported Files"));
  for (char **suffix = list; *suffix; suffix++)
    gtk_file_filter_add_suffix(suitable, *suffix);
  gtk_file_filter_set_name(all, _("All Files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(chooser, suitable);
  gtk_file_chooser_add_filter(chooser, all);
}

void
ost_choose_file(GtkWidget *widget, OstChoice choice, const char *title, const char *name,
                const char *suffixes, OstChosenFunc chosen)
{
  static const GtkFileChooserAction actions[] = {
      [OST_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
      [OST_CHOOSE_OPEN] = GTK_FILE_CHOOSER_ACTION_OPEN,
      [OST_CHOOSE_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
  };

  if (request.chooser)
    return;
  request.chooser = gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(widget)),
                                                actions[choice], NULL, NULL);
  request.chosen = chosen;
  g_set_weak_pointer(&request.widget, widget);
  if (name) {
    g_autofree char *file_name = g_strdelimit(g_utf8_make_valid(name, -1), "/", '-');

    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(request.chooser), file_name);
  }
  if (suffixes)
    add_filters(GTK_FILE_CHOOSER(request.chooser), suffixes);
  g_signal_connect(request.chooser, "response", G_CALLBACK(answer), NULL);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(request.chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(request.chooser));
}

GtkFileChooserNative *
ost_open_chooser(void)
{
  return request.chooser;
}

/* The nearest toast overlay above the widget, else that of the main window. */
static AdwToastOverlay *
find_overlay(GtkWidget *widget)
{
  GtkWidget *overlay = gtk_widget_get_ancestor(widget, ADW_TYPE_TOAST_OVERLAY);
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));

  if (overlay)
    return ADW_TOAST_OVERLAY(overlay);
  while (window && !OST_IS_WINDOW(window))
    window = gtk_window_get_transient_for(window);
  return window ? ost_window_get_toasts(OST_WINDOW(window)) : NULL;
}

AdwToast *
ost_toast(GtkWidget *widget, const char *format, ...)
{
  AdwToastOverlay *overlay = find_overlay(widget);
  g_autofree char *markup = NULL;
  AdwToast *toast;
  va_list arguments;

  if (!overlay)
    return NULL;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  markup = g_markup_escape_text(valid, -1);
  toast = adw_toast_new(markup);
  adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast(overlay, toast);
  return toast;
}

void
ost_show_error(GtkWidget *widget, const char *heading, const GError *error)
{
  g_autofree char *cause = NULL;
  GtkWidget *dialog;

  if (!error || g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  cause = g_utf8_make_valid(error->message, -1);
  dialog = adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), heading, cause);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
  gtk_window_present(GTK_WINDOW(dialog));
}

void
ost_report_saving(GtkWidget *widget, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename(path);

  if (error)
    ost_show_error(widget, _("The File Could Not Be Saved"), error);
  else
    ost_toast(widget, _("Saved “%s”"), name);
}
