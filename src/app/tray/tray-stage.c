/* The selected sherd in 3D: seated on its vessel, alone or with the others that go with it. */
#include "app/drawing/drawing-dialog.h"
#include "app/tray/tray-private.h"
#include "app/viewport/viewport.h"
#include "app/widgets.h"
#include "figures/style.h"
#include "mesh/measure-text.h"

/* More sherds than this would hide each other, and be slow to seat. */
#define MOST_TOGETHER 64

/* A sherd that had to be scaled by more than this to fit is said to have been. */
#define SAME_SIZE 0.05

typedef struct {
  OstTray *tray; /* NULL while there is no index */
  OstVessel *sherd;
  OstVessel *vessel; /* NULL to show the sherd alone */
  GArray *seated;    /* the position of the sherd, then those of the others on the vessel */

  OstMesh *mesh;
  OstHit hit;
  guint n_layers;
  OstLayer layers[1 + MOST_TOGETHER]; /* the sherds, then the vessel; each owns its mesh */
  OstPose poses[1 + MOST_TOGETHER];
} Seating;

typedef struct {
  OstVessel *sherd;
  char *text, *notes;
} Measuring;

static void
add_layer(Seating *job, OstMesh *mesh, OstPose pose, OstLook look, OstColour tint)
{
  job->poses[job->n_layers] = pose;
  job->layers[job->n_layers] = (OstLayer){mesh, &job->poses[job->n_layers], look, tint};
  job->n_layers++;
}

/* The selected sherd has the usual colour of a piece, and the others pale ones. */
static OstColour
tint_other(guint position)
{
  OstRgb colour = ost_mix(ost_word_colour(position), (OstRgb){1, 1, 1}, 0.45);

  return (OstColour){(guint8)(255 * colour.r), (guint8)(255 * colour.g), (guint8)(255 * colour.b),
                     255};
}

static void
seat_others(Seating *job, const OstPose *stance, const OstProgress *progress)
{
  for (guint k = 1; k < job->seated->len && !ost_progress_cancelled(progress, NULL);) {
    guint i = g_array_index(job->seated, guint, k);
    OstHit hit;
    OstMesh *mesh = ost_tray_get_hit(job->tray, i, job->vessel, &hit, NULL) && hit.match.seated
                        ? ost_vessel_load_mesh(ost_collection_vessel(job->tray->sherds, i), NULL)
                        : NULL;

    if (!mesh) {
      g_array_remove_index(job->seated, k);
      continue;
    }
    add_layer(job, mesh, ost_pose_mul(stance, &hit.match.seat.pose), OST_LOOK_PIECE, tint_other(i));
    k++;
  }
}

static void
run_seating(gpointer data, const OstProgress *progress, GError **error)
{
  Seating *job = data;
  guint position = g_array_index(job->seated, guint, 0);
  OstPose stance;

  job->mesh = ost_vessel_load_mesh(job->sherd, error);
  if (!job->mesh || (job->tray && !ost_tray_identify(job->tray, position, progress, error)) ||
      (job->vessel && !ost_tray_get_hit(job->tray, position, job->vessel, &job->hit, error)))
    return;
  if (!job->hit.match.seated) {
    g_array_set_size(job->seated, 1);
    if (ost_vessel_get_stance(job->sherd, &stance, error))
      add_layer(job, ost_mesh_ref(job->mesh), stance, OST_LOOK_NATURAL, (OstColour){});
    return;
  }
  g_autoptr(OstMesh) whole = ost_vessel_load_mesh(job->vessel, error);

  if (!whole || !ost_vessel_get_stance(job->vessel, &stance, error))
    return;
  add_layer(job, ost_mesh_ref(job->mesh), ost_pose_mul(&stance, &job->hit.match.seat.pose),
            OST_LOOK_PIECE, (OstColour){});
  seat_others(job, &stance, progress);
  add_layer(job, g_steal_pointer(&whole), stance, OST_LOOK_GHOST, (OstColour){});
}

static void
free_seating(gpointer data)
{
  Seating *job = data;

  for (guint i = 0; i < job->n_layers; i++)
    ost_mesh_unref((OstMesh *)job->layers[i].mesh);
  g_clear_pointer(&job->tray, ost_tray_unref);
  g_clear_pointer(&job->sherd, ost_vessel_unref);
  g_clear_pointer(&job->vessel, ost_vessel_unref);
  g_clear_pointer(&job->mesh, ost_mesh_unref);
  g_clear_pointer(&job->seated, g_array_unref);
  g_free(job);
}

/* Towards an eye that faces the sherd, from a little above. */
static OstVec3
face_sherd(const Seating *job)
{
  OstVec3 centre = ost_pose_apply(&job->poses[0], ost_mesh_sphere(job->mesh).centre);
  OstVec3 out = ost_normalise((OstVec3){centre.x, centre.y, 0});

  return ost_normalise(job->n_layers > 1 && ost_length(out) > 0 ? (OstVec3){out.x, out.y, 0.35F}
                                                                : (OstVec3){0, -1, 0.35F});
}

static void
show_caption(OstTrayPage *self, const Seating *job, const GError *error)
{
  guint n = job->seated->len;
  double ratio = job->hit.match.seated ? ost_hit_get_size_ratio(&job->hit, job->sherd->unit) : NAN;
  g_autofree char *caption = NULL;

  if (error)
    caption = g_utf8_make_valid(error->message, -1);
  else if (job->n_layers > 1 && n > 1)
    caption = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u sherd on %s", "%u sherds on %s", n),
                              n, job->vessel->name);
  else if (fabs(ratio - 1) > SAME_SIZE)
    caption = g_strdup_printf(_("Seated on %s, with the sherd at %.0f%% of its size"),
                              job->hit.vessel->name, 100 * ratio);
  else if (job->n_layers > 1)
    caption = g_strdup_printf(_("Seated on %s"), job->vessel->name);
  g_autofree char *text =
      g_strjoin("\n", caption ? caption : "",
                !error && n > 1 ? _("Each is seated by itself, so they may overlap.") : NULL, NULL);

  gtk_label_set_text(self->caption, text);
}

static void
finish_seating(gpointer owner, gpointer data, const GError *error)
{
  OstTrayPage *self = owner;
  OstViewport *viewport = OST_VIEWPORT(self->viewport);
  Seating *job = data;

  if (!error && !job->vessel && job->tray && ost_tray_page_get_vessel(self)) {
    ost_tray_page_restage(self); /* it has just been identified */
    return;
  }
  gboolean same =
      ost_same_shape(job->sherd, self->shown) && ost_same_shape(job->hit.vessel, self->hit.vessel);

  ost_viewport_set_layers(viewport, job->layers, job->n_layers);
  ost_viewport_set_unit(viewport, job->hit.match.seated ? job->hit.vessel->unit : job->sherd->unit);
  if (!same && job->n_layers > 0)
    ost_viewport_frame(viewport, (OstVec3[]){face_sherd(job)});
  show_caption(self, job, error);

  /* The job takes away what was shown before. */
  Seating before = {
      .tray = self->shown_tray, .sherd = self->shown, .mesh = self->mesh, .seated = self->seated};

  self->shown_tray = g_steal_pointer(&job->tray);
  self->shown = g_steal_pointer(&job->sherd);
  self->mesh = g_steal_pointer(&job->mesh);
  self->seated = g_steal_pointer(&job->seated);
  self->hit = job->hit;
  free_seating(g_memdup2(&before, sizeof before));
  ost_tray_page_update(self);
}

static void
run_measuring(gpointer data, const OstProgress *progress, GError **error)
{
  static const OstQuantityKind kinds[] = {OST_RIM_DIAMETER, OST_MAX_DIAMETER, OST_WALL_THICKNESS,
                                          OST_RIM_SHARE};
  Measuring *job = data;
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(job->sherd, error);

  if (!mesh)
    return;
  g_autoptr(OstMeasures) measures = ost_vessel_measure(job->sherd, mesh, FALSE);
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *value = ost_quantity_format(measures, kinds[i]);

    if (value)
      g_string_append_printf(text, "%s%s: %s", text->len > 0 ? "  ·  " : "",
                             ost_quantity_name(kinds[i]), value);
  }
  job->notes = g_strdelimit(ost_measures_notes(measures), "\n", ' ');
  job->text = g_string_free(text, FALSE);
}

static void
show_measures(OstTrayPage *self, const Measuring *job)
{
  gtk_label_set_text(self->measurements, job->text);
  gtk_label_set_text(self->remarks, job->notes);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->remarks), job->notes);
}

static void
finish_measuring(gpointer self, gpointer job, const GError *error)
{
  show_measures(self, job);
}

static void
free_measuring(gpointer data)
{
  Measuring *job = data;

  ost_vessel_unref(job->sherd);
  g_free(job->text);
  g_free(job->notes);
  g_free(job);
}

static GArray *
list_seated(OstTrayPage *self, const OstVessel *vessel)
{
  GArray *seated = g_array_new(FALSE, FALSE, sizeof(guint));
  guint position = ost_tray_page_get_position(self);
  gboolean together = vessel && g_settings_get_boolean(self->settings, "together");

  g_array_append_val(seated, position);
  for (guint i = 0; together && i < self->records->len && seated->len < MOST_TOGETHER; i++)
    if (i != position &&
        ost_same_file(ost_tray_get_vessel(self->tray, i, self->records->pdata[i]), vessel))
      g_array_append_val(seated, i);
  return seated;
}

void
ost_tray_page_restage(OstTrayPage *self)
{
  OstVessel *sherd = ost_tray_page_get_sherd(self), *vessel = ost_tray_page_get_vessel(self);

  ost_tray_page_update(self);
  if (!sherd || !gtk_widget_get_mapped(GTK_WIDGET(self))) {
    ost_worker_cancel(self->seater);
    return;
  }
  const Seating job = {self->tray ? ost_tray_ref(self->tray) : NULL, ost_vessel_ref(sherd),
                       vessel ? ost_vessel_ref(vessel) : NULL, list_seated(self, vessel)};

  ost_worker_start(self->seater, g_memdup2(&job, sizeof job));
  if (!ost_same_shape(sherd, self->measured)) {
    g_clear_pointer(&self->measured, ost_vessel_unref);
    self->measured = ost_vessel_ref(sherd);
    show_measures(self, &(Measuring){});
    ost_worker_start(self->measurer,
                     g_memdup2(&(Measuring){ost_vessel_ref(sherd)}, sizeof(Measuring)));
  }
}

void
ost_tray_page_pick(OstTrayPage *self, const OstVessel *vessel)
{
  g_autoptr(OstVessel) old = self->picked;

  self->picked = ost_vessel_ref(vessel);
  ost_tray_page_restage(self);
}

static void
on_picked(OstTrayPage *self, const OstPick *pick)
{
  if (self->seated && self->shown_tray == self->tray && pick->layer < self->seated->len)
    ost_tray_page_select(self, g_array_index(self->seated, guint, pick->layer));
}

static void
draw(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OstTrayPage *self = data;
  const OstVessel *sherd = ost_tray_page_get_sherd(self);

  ost_drawing_dialog_present(data, self->workspace, sherd, NULL,
                             self->hit.vessel && ost_same_file(sherd, self->shown) ? &self->hit
                                                                                   : NULL);
}

static void
open_in_match(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_workspace_set_fragment(OST_TRAY_PAGE(self)->workspace, ost_tray_page_get_sherd(self));
  gtk_widget_activate_action(self, "win.page", "s", "match");
}

void
ost_tray_page_init_stage(OstTrayPage *self)
{
  static const OstJobType seating_type = {run_seating, finish_seating, free_seating};
  static const OstJobType measuring_type = {run_measuring, finish_measuring, free_measuring};
  static const GActionEntry actions[] = {{"draw", draw}, {"match", open_in_match}};

  self->seater = ost_worker_new(self, &seating_type);
  self->measurer = ost_worker_new(self, &measuring_type);
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  g_signal_connect_swapped(self->viewport, "picked", G_CALLBACK(on_picked), self);
  ost_connect(self->settings, "changed::together", ost_tray_page_restage, self);
}
