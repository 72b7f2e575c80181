/* What the user has chosen, and what was found for it. */
#include "app/workspace-private.h"

#include "app/widgets.h"
#include "config.h"

G_DEFINE_FINAL_TYPE(OstWorkspace, ost_workspace, G_TYPE_OBJECT)

OstWorkspace *
ost_workspace_new(void)
{
  return g_object_new(OST_TYPE_WORKSPACE, NULL);
}

GSettings *
ost_workspace_get_settings(OstWorkspace *self)
{
  return self->settings;
}

static void
keep_vessel(OstVessel **place, const OstVessel *vessel)
{
  g_autoptr(OstVessel) old = *place;

  *place = vessel ? ost_vessel_ref(vessel) : NULL;
}

static void
set_subject(OstWorkspace *self, const OstVessel *vessel, const OstVessel *fragment)
{
  gboolean same = ost_same_shape(self->vessel, vessel) && ost_same_shape(self->fragment, fragment);

  if (!fragment)
    keep_vessel(&self->source, NULL);
  keep_vessel(&self->vessel, vessel);
  keep_vessel(&self->fragment, fragment);
  if (!same)
    g_signal_emit_by_name(self, "subject-changed");
}

OstVessel *
ost_workspace_get_vessel(OstWorkspace *self)
{
  return self->vessel;
}

void
ost_workspace_set_vessel(OstWorkspace *self, const OstVessel *vessel)
{
  if (vessel && !ost_same_file(vessel, self->vessel))
    g_settings_set(self->settings, "vessel", "^ay", vessel->relative);
  set_subject(self, vessel, NULL);
}

OstVessel *
ost_workspace_get_fragment(OstWorkspace *self)
{
  return self->fragment;
}

void
ost_workspace_set_query(OstWorkspace *self, const OstVessel *fragment, const OstVessel *source)
{
  keep_vessel(&self->source, source);
  set_subject(self, self->vessel, fragment);
}

void
ost_workspace_set_fragment(OstWorkspace *self, const OstVessel *fragment)
{
  ost_workspace_set_query(self, fragment,
                          ost_same_file(fragment, self->fragment) ? self->source : NULL);
}

OstVessel *
ost_workspace_get_source(OstWorkspace *self)
{
  return ost_workspace_look_up(self, self->source ?: self->fragment ?: self->vessel);
}

OstVessel *
ost_workspace_look_up(OstWorkspace *self, const OstVessel *vessel)
{
  OstVessel *found = vessel && vessel->relative && self->collection
                         ? ost_collection_find(self->collection, vessel->relative)
                         : NULL;

  return ost_same_file(found, vessel) ? found : NULL;
}

static gboolean
has_column(const OstCollection *collection, const char *condition)
{
  g_autofree char *column = g_strndup(condition, strcspn(condition, "="));

  return collection && (g_str_equal(column, OST_CLASS_COLUMN) ||
                        g_strv_contains((const char *const *)collection->columns, column));
}

void
ost_workspace_renew_choices(OstWorkspace *self)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  const OstVessel *vessel = ost_workspace_look_up(self, self->vessel);
  const OstVessel *fragment = ost_workspace_look_up(self, self->fragment);
  g_auto(GStrv) filter = NULL;

  for (char **condition = self->filter; *condition; condition++)
    if (has_column(self->collection, *condition))
      g_strv_builder_add(builder, *condition);
  filter = g_strv_builder_end(builder);
  ost_workspace_set_filter(self, (const char *const *)filter);

  if (!vessel && self->collection && self->collection->vessels->len > 0) {
    g_autofree char *last = NULL;

    g_settings_get(self->settings, "vessel", "^ay", &last);
    vessel = ost_collection_find(self->collection, last);
    vessel = vessel ? vessel : ost_collection_vessel(self->collection, 0);
  }
  set_subject(self, vessel, fragment ? fragment : self->fragment);
}

const char *const *
ost_workspace_get_filter(OstWorkspace *self)
{
  return (const char *const *)self->filter;
}

void
ost_workspace_set_filter(OstWorkspace *self, const char *const *where)
{
  g_auto(GStrv) filter = where ? g_strdupv((char **)where) : g_new0(char *, 1);

  if (g_strv_equal((const char *const *)filter, ost_workspace_get_filter(self)))
    return;
  g_strfreev(self->filter);
  self->filter = g_steal_pointer(&filter);
  g_signal_emit_by_name(self, "filter-changed");
}

OstQuestion *
ost_workspace_get_question(OstWorkspace *self)
{
  return self->question;
}

OstResults *
ost_workspace_get_results(OstWorkspace *self)
{
  return self->results;
}

void
ost_workspace_set_results(OstWorkspace *self, const OstQuestion *question,
                          const OstResults *results)
{
  g_autoptr(OstQuestion) old_question = self->question;
  g_autoptr(OstResults) old_results = self->results;
  gboolean had_hit = self->hit != NULL;

  self->question = question ? ost_question_ref(question) : NULL;
  self->results = results ? ost_results_ref(results) : NULL;
  if (question == old_question && results == old_results)
    return;
  self->hit = NULL;
  g_signal_emit_by_name(self, "results-changed");
  if (had_hit)
    g_signal_emit_by_name(self, "hit-changed");
}

const OstHit *
ost_workspace_get_hit(OstWorkspace *self)
{
  return self->hit;
}

void
ost_workspace_set_hit(OstWorkspace *self, const OstHit *hit)
{
  if (self->hit == hit)
    return;
  self->hit = hit;
  g_signal_emit_by_name(self, "hit-changed");
}

static void
ost_workspace_finalize(GObject *object)
{
  OstWorkspace *self = OST_WORKSPACE(object);

  ost_workspace_clear_collection(self);
  g_array_unref(self->slots);
  g_clear_pointer(&self->vessel, ost_vessel_unref);
  g_clear_pointer(&self->fragment, ost_vessel_unref);
  g_clear_pointer(&self->source, ost_vessel_unref);
  g_clear_pointer(&self->question, ost_question_unref);
  g_clear_pointer(&self->results, ost_results_unref);
  g_strfreev(self->filter);
  g_object_unref(self->settings);
  G_OBJECT_CLASS(ost_workspace_parent_class)->finalize(object);
}

static void
ost_workspace_class_init(OstWorkspaceClass *class)
{
  G_OBJECT_CLASS(class)->finalize = ost_workspace_finalize;
  ost_add_signals(OST_TYPE_WORKSPACE, "collection-changed", "records-changed", "method-changed",
                  "index-changed", "activity-changed", "subject-changed", "filter-changed",
                  "results-changed", "hit-changed", NULL);
  g_signal_new("notice", OST_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRING);
}

static void
ost_workspace_init(OstWorkspace *self)
{
  self->settings = g_settings_new(OST_APP_ID);
  self->filter = g_new0(char *, 1);
  ost_workspace_init_collection(self);
  ost_workspace_init_indexes(self);
}
