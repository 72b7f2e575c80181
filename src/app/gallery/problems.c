#include "app/gallery/problems.h"

#include "app/widgets.h"
#include "base/i18n.h"

#include <adwaita.h>

/* Each reason names its file or row. One text view holds them all, so that thousands cost little
 * and can be copied at once. */
static void
fill_section(GtkBuilder *builder, const char *section, const char *view, char **reasons)
{
  g_autofree char *text = g_strjoinv("\n", reasons);
  g_autofree char *valid = g_utf8_make_valid(text, -1);

  gtk_stack_page_set_visible(GTK_STACK_PAGE(gtk_builder_get_object(builder, section)), *text != 0);
  gtk_text_buffer_set_text(
      gtk_text_view_get_buffer(GTK_TEXT_VIEW(gtk_builder_get_object(builder, view))), valid, -1);
}

static void
present_problems(GtkWidget *button, OstWorkspace *workspace)
{
  const OstCollection *collection = ost_workspace_get_collection(workspace);
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(OST_RESOURCES "/ui/problems.ui");
  GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog"));
  g_autofree char **reasons = g_new0(char *, collection->skipped->len + 1);

  for (guint i = 0; i < collection->skipped->len; i++)
    reasons[i] = ((OstSkipped *)collection->skipped->pdata[i])->reason;
  fill_section(builder, "files", "file_reasons", reasons);
  fill_section(builder, "rows", "row_reasons", collection->notices);
  gtk_window_set_transient_for(dialog, GTK_WINDOW(gtk_widget_get_root(button)));
  gtk_window_present(dialog);
}

static void
count_problems(GtkButton *button, OstWorkspace *workspace)
{
  const OstCollection *collection = ost_workspace_get_collection(workspace);
  guint n_files = collection ? collection->skipped->len : 0;
  guint n = n_files + (collection ? g_strv_length(collection->notices) : 0);
  g_autofree char *label =
      n == n_files
          ? g_strdup_printf(
                g_dngettext(GETTEXT_PACKAGE, "%'u File Skipped", "%'u Files Skipped", n), n)
          : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u Problem", "%'u Problems", n), n);

  adw_button_content_set_label(ADW_BUTTON_CONTENT(gtk_button_get_child(button)), label);
  gtk_widget_set_visible(GTK_WIDGET(button), n > 0);
}

GtkWidget *
ost_problems_button_new(OstWorkspace *workspace)
{
  GtkWidget *button = g_object_new(
      GTK_TYPE_BUTTON, "tooltip-text", _("Show What Was Left Out, and Why"), "child",
      g_object_new(ADW_TYPE_BUTTON_CONTENT, "icon-name", "dialog-warning-symbolic", NULL), NULL);

  gtk_widget_add_css_class(button, "warning");
  g_signal_connect(button, "clicked", G_CALLBACK(present_problems), workspace);
  ost_connect(workspace, "collection-changed", count_problems, button);
  count_problems(GTK_BUTTON(button), workspace);
  return button;
}
