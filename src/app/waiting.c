#include "app/waiting.h"

#include "app/widgets.h"
#include "base/i18n.h"

struct _OstWaiting {
  AdwBin parent;
  AdwStatusPage *page;
  GtkWidget *spinner, *resume;
};

G_DEFINE_FINAL_TYPE(OstWaiting, ost_waiting, ADW_TYPE_BIN)

static void
show(OstWaiting *self, const char *title, const char *description, gboolean working)
{
  adw_status_page_set_icon_name(self->page, working ? NULL : "dialog-information-symbolic");
  adw_status_page_set_title(self->page, title);
  ost_status_page_set_text(self->page, description);
  gtk_widget_set_visible(self->spinner, working);
  gtk_widget_set_visible(self->resume, FALSE);
}

void
ost_waiting_show_work(OstWaiting *self, const char *title, const char *description)
{
  show(self, title, description, TRUE);
}

void
ost_waiting_show_failure(OstWaiting *self, const char *title, const char *description)
{
  show(self, title, description, FALSE);
}

void
ost_waiting_show_index(OstWaiting *self, OstWorkspace *workspace, const OstMethod *method)
{
  const char *failure = ost_workspace_get_index_failure(workspace, method);
  g_autofree char *text =
      g_strdup_printf(_("This appears once “%s” has described every vessel."), method->name);

  show(self, failure ? _("No Index") : _("Indexing"), failure ? failure : text, !failure);
  gtk_widget_set_visible(self->resume, ost_workspace_is_stopped(workspace));
}

static void
ost_waiting_class_init(OstWaitingClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/waiting.ui");
  gtk_widget_class_bind_template_child(widget, OstWaiting, page);
  gtk_widget_class_bind_template_child(widget, OstWaiting, spinner);
  gtk_widget_class_bind_template_child(widget, OstWaiting, resume);
}

static void
ost_waiting_init(OstWaiting *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
