/* Puts the page together, and turns the piece and the settings into questions. */
#include "app/match/match-page-private.h"

#include "app/filter-button.h"
#include "app/method-menu.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "mesh/units.h"

G_DEFINE_FINAL_TYPE(OstMatchPage, ost_match_page, ADW_TYPE_BIN)

static gboolean
is_set(OstMatchPage *self, const char *key)
{
  return g_settings_get_boolean(self->settings, key);
}

static gboolean
looks_through_camera(OstMatchPage *self)
{
  g_autofree char *picture = g_settings_get_string(self->settings, "picture");

  return g_str_equal(picture, "camera");
}

/* NULL while there is no piece of the present subject. */
static OstQuestion *
make_question(OstMatchPage *self)
{
  const OstCutterState *state = ost_cutter_get_state(self->cutter);
  const OstVessel *subject;
  OstSearch search;
  OstMat3 camera;

  if (!state->specimen || ost_cutter_is_loading(self->cutter))
    return NULL;
  subject = state->specimen->vessel;
  camera = ost_scene_view_get_rotation(self->scene);
  search = (OstSearch){
      .mesh = state->piece,
      .where = ost_workspace_get_filter(self->workspace),
      .leave_out = is_set(self, "leave-out") ? ost_workspace_get_source(self->workspace) : NULL,
      .same_size = is_set(self, "same-size"),
      .n_seated = OST_CARDS_AT_ONCE,
      .up = state->whole ? NULL : &state->specimen->stance.rotation.z,
      .whole = state->whole ? ost_workspace_look_up(self->workspace, subject) : NULL,
  };
  if (looks_through_camera(self)) {
    search.viewpoint = &camera.z;
    search.up = &camera.y;
  }
  return ost_question_new(&search, subject, !state->whole);
}

/* A method without words sees the same from every viewpoint. */
static void
ask(OstMatchPage *self, gboolean follows, gboolean only_viewpoint)
{
  g_autoptr(OstQuestion) question = make_question(self);
  const OstMethod *method = ost_workspace_get_method(self->workspace);
  const OstMethod *rival = ost_method_menu_get(self->rival_method);

  if (ost_cutter_get_state(self->cutter)->failure && !ost_cutter_is_loading(self->cutter)) {
    ost_inquiry_clear(self->inquiry);
    ost_inquiry_clear(self->rival);
    ost_pictures_view_clear(self->pictures);
    return;
  }
  if (!only_viewpoint || method->has_words)
    ost_inquiry_ask(self->inquiry, method, question, follows);
  ost_pictures_view_ask(self->pictures, question, follows);
  if (is_set(self, "compare") && (!only_viewpoint || rival->has_words))
    ost_inquiry_ask(self->rival, rival, question, follows);
}

static void
ask_rival(OstMatchPage *self)
{
  g_autoptr(OstQuestion) question = make_question(self);

  if (is_set(self, "compare"))
    ost_inquiry_ask(self->rival, ost_method_menu_get(self->rival_method), question, FALSE);
  else
    ost_inquiry_clear(self->rival);
}

static void
ask_anew(OstMatchPage *self)
{
  ask(self, FALSE, FALSE);
}

static void
follow_piece(OstMatchPage *self)
{
  ask(self, TRUE, FALSE);
}

static void
change_picture(OstMatchPage *self)
{
  ask(self, TRUE, TRUE);
}

static void
follow_camera(OstMatchPage *self)
{
  if (looks_through_camera(self) && !ost_workspace_get_hit(self->workspace))
    change_picture(self);
}

static void
publish(OstMatchPage *self)
{
  const OstInquiryState *state = ost_inquiry_get_state(self->inquiry);
  gboolean valid = state->answer && !state->outdated;

  ost_workspace_set_results(self->workspace, valid ? state->question : NULL,
                            valid ? state->answer : NULL);
}

static void
show_titles(OstMatchPage *self, const OstCutterState *state, const OstSeating *seating)
{
  const OstVessel *subject = state->specimen ? state->specimen->vessel : NULL;
  g_autofree char *title = NULL, *first = NULL, *second = NULL, *subtitle = NULL;

  if (seating) {
    const OstHit *hit = &seating->hit;

    title = seating->heat ? g_strdup_printf(_("Seated on %s"), hit->vessel->name)
                          : g_strdup(hit->vessel->name);
    first = ost_hit_describe_fit(hit, seating->question->search.mesh->unit);
    second = ost_hit_describe_residual(hit);
  } else if (subject) {
    g_autofree char *size = ost_unit_format_length(
        subject->unit, state->whole ? subject->facts.size : state->specimen->height);

    title = g_strdup(subject->name);
    first = g_strdup(!state->whole                                     ? subject->class_name
                     : ost_workspace_look_up(self->workspace, subject) ? _("Whole vessel")
                                                                       : _("Fragment"));
    second = g_strdup_printf(state->whole ? _("size %s") : _("height %s"), size);
  }
  subtitle = ost_join_facts(first, second);
  gtk_label_set_label(self->title, title);
  gtk_label_set_label(self->subtitle, subtitle);
}

static void move_slider(OstMatchPage *self);

static void
update(OstMatchPage *self)
{
  const OstCutterState *state = ost_cutter_get_state(self->cutter);
  const OstSeating *seating = ost_scene_view_get_seating(self->scene);
  const OstMethod *method = ost_workspace_get_method(self->workspace);
  gboolean lasso = state->cut.kind == OST_CUT_LASSO, compare = is_set(self, "compare");
  g_autofree char *share = g_strdup_printf(_("%.0f%%"), 100 * state->cut.share);

  show_titles(self, state, seating);
  gtk_widget_set_visible(self->back, seating != NULL);
  gtk_widget_set_visible(self->seating_tools, seating != NULL);
  gtk_widget_set_visible(self->put_away, !seating && state->whole);
  gtk_widget_set_visible(self->history, !seating && !state->whole);
  gtk_widget_set_visible(self->cut_bar, !state->whole);
  gtk_widget_set_sensitive(self->cut_bar, state->specimen != NULL);
  gtk_widget_set_visible(self->plane_tools, !lasso);
  gtk_widget_set_visible(self->hint, lasso);
  g_signal_handlers_block_by_func(self->share, move_slider, self);
  gtk_adjustment_set_value(self->share, 100 * state->cut.share);
  g_signal_handlers_unblock_by_func(self->share, move_slider, self);
  gtk_label_set_label(self->share_label, share);

  gtk_widget_set_visible(self->side_bar, is_set(self, "vessel-list"));
  gtk_widget_set_visible(self->rival_column, compare);
  gtk_widget_set_visible(self->compare, !compare);
  gtk_label_set_label(self->method_name, compare ? method->name : _("Matches"));
  gtk_widget_set_sensitive(self->same_size, method->seats);
  gtk_widget_set_sensitive(self->leave_out, ost_workspace_get_source(self->workspace) != NULL);
  ost_match_page_update_actions(self);
}

static void
move_slider(OstMatchPage *self)
{
  ost_match_page_nudge(self, ost_cutter_get_state(self->cutter)->cut.plane.normal,
                       gtk_adjustment_get_value(self->share) / 100);
}

/* A new cut is watched on the vessel that it is made in. */
static void
show_cut(OstMatchPage *self)
{
  ost_workspace_set_hit(self->workspace, NULL);
  update(self);
}

/* GTK gives the first focus to the search entry, where the keys for cutting would only be typed. */
static void
leave_empty_search(OstMatchPage *self)
{
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;

  if (focus && GTK_IS_TEXT(focus) && gtk_widget_is_ancestor(focus, GTK_WIDGET(self)) &&
      gtk_text_get_text_length(GTK_TEXT(focus)) == 0 &&
      ost_cutter_get_state(self->cutter)->specimen)
    gtk_widget_grab_focus(GTK_WIDGET(ost_scene_view_get_viewport(self->scene)));
}

/* The button that was pressed has gone, and GTK would pass its focus to a card, choosing it. */
static void
keep_focus_in_bar(OstMatchPage *self)
{
  gtk_widget_grab_focus(is_set(self, "compare") ? GTK_WIDGET(self->rival_method) : self->compare);
}

static void
connect_parts(OstMatchPage *self)
{
  OstWorkspace *workspace = self->workspace;

  ost_connect(self->cutter, "loaded", leave_empty_search, self);
  ost_connect(self->cutter, "piece-changed", follow_piece, self);
  ost_connect(self->cutter, "cut-changed", show_cut, self);
  ost_connect(self->scene, "changed", update, self);
  ost_connect(ost_scene_view_get_viewport(self->scene), "camera-changed", follow_camera, self);
  ost_connect(self->inquiry, "changed", publish, self);
  ost_connect(self->share, "value-changed", move_slider, self);
  ost_connect(self->rival_method, "notify::selected", ask_rival, self);
  ost_connect(workspace, "subject-changed", ask_anew, self);
  ost_connect(workspace, "filter-changed", ask_anew, self);
  ost_connect(workspace, "collection-changed", ask_anew, self);
  ost_connect(workspace, "collection-changed", update, self);
  ost_connect(workspace, "method-changed", ask_anew, self);
  ost_connect(workspace, "method-changed", update, self);
  ost_connect(self->settings, "changed::picture", change_picture, self);
  ost_connect(self->settings, "changed", update, self);
  ost_connect(self->settings, "changed::same-size", ask_anew, self);
  ost_connect(self->settings, "changed::leave-out", ask_anew, self);
  ost_connect(self->settings, "changed::compare", ask_rival, self);
  ost_connect(self->settings, "changed::compare", keep_focus_in_bar, self);
}

GtkWidget *
ost_match_page_new(OstWorkspace *workspace)
{
  OstMatchPage *self = g_object_new(OST_TYPE_MATCH_PAGE, NULL);
  GtkWidget *filter = ost_filter_button_new(workspace);

  self->workspace = workspace;
  self->settings = ost_workspace_get_settings(workspace);
  self->cutter = ost_cutter_new(workspace);
  self->inquiry = ost_ranking_view_follow(self->ranking, workspace);
  self->rival = ost_ranking_view_follow(self->rival_ranking, workspace);
  ost_vessel_list_follow(self->vessels, workspace);
  ost_scene_view_follow(self->scene, workspace, self->cutter);
  ost_pictures_view_follow(self->pictures, workspace);
  gtk_widget_add_css_class(filter, "filter");
  gtk_box_prepend(self->ranking_tools, filter);
  adw_bin_set_child(self->chips, ost_filter_chips_new(workspace));
  ost_method_menu_fill(self->rival_method);
  ost_method_menu_set(self->rival_method, ost_method_for_pictures(ost_methods()[0]));
  ost_match_page_init_actions(self);
  connect_parts(self);
  update(self);
  return GTK_WIDGET(self);
}

static void
ost_match_page_dispose(GObject *object)
{
  OstMatchPage *self = OST_MATCH_PAGE(object);

  G_OBJECT_CLASS(ost_match_page_parent_class)->dispose(object);
  g_clear_object(&self->cutter);
  g_clear_object(&self->actions);
}

static void
ost_match_page_class_init(OstMatchPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ost_match_page_dispose;
  g_type_ensure(OST_TYPE_VESSEL_LIST);
  g_type_ensure(OST_TYPE_SCENE_VIEW);
  g_type_ensure(OST_TYPE_PICTURES_VIEW);
  g_type_ensure(OST_TYPE_RANKING_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/match-page.ui");
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, vessels);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, scene);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, pictures);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, ranking);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, rival_ranking);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, title);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, subtitle);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, method_name);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, share_label);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, side_bar);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, back);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, put_away);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, history);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, seating_tools);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, cut_bar);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, plane_tools);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, hint);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, rival_column);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, compare);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, same_size);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, leave_out);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, ranking_tools);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, chips);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, rival_method);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, share);
  gtk_widget_class_bind_template_child(widget_class, OstMatchPage, unit_menu);
}

static void
ost_match_page_init(OstMatchPage *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
