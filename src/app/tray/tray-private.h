/* What the files of the Tray page share. */
#pragma once

#include "app/dialogs.h"
#include "app/tray/tray-page.h"
#include "base/i18n.h"
#include "collection/tray.h"
#include "collection/watch.h"

#define OST_NO_SHERD GTK_INVALID_LIST_POSITION

struct _OstTrayPage {
  AdwBin parent;
  OstWorkspace *workspace;
  GSettings *settings;
  GSimpleActionGroup *actions;

  /* tray-opening.c. There is a tray once there are both sherds and a searcher. */
  char *folder, *failure;
  OstCollection *sherds;
  GPtrArray *records; /* the OstRecord of each sherd */
  OstTray *tray;
  OstWatch *watch;
  OstWorker *opener, *identifier;

  /* tray-list.c */
  GListStore *items;
  GtkSingleSelection *selection;
  GPtrArray *rows; /* the GtkListItems that show a sherd */

  /* tray-stage.c: the selected sherd as it was last loaded. */
  OstWorker *seater, *measurer;
  OstVessel *picked; /* the vessel that the user turned to, or NULL */
  OstVessel *shown, *measured;
  OstMesh *mesh;
  OstTray *shown_tray; /* owns what `hit` points to */
  OstHit hit;          /* its vessel is NULL if the sherd is shown alone */
  GArray *seated;      /* the positions of the sherds on the vessel, layer by layer */

  /* tray-tasks.c and tray-decisions.c */
  GAsyncQueue *edits;
  OstWorker *editor, *exporter;
  OstVessel *noted; /* the sherd whose note is in the entry */
  gboolean note_edited;
  guint request; /* what the file chooser that is open is for */

  GtkStack *states;
  AdwStatusPage *start;
  GtkWidget *sherd_list, *viewport, *activity, *from_button, *form_button, *unknown_button;
  GtkWidget *skipped_button, *others_button, *vessel_list, *match_scroller;
  GtkLabel *tray_name, *tally, *skipped, *activity_label, *sherd_name, *verdict, *caption;
  GtkLabel *measurements, *remarks, *decision, *narrowing;
  GtkProgressBar *activity_bar;
  GtkListBox *matches;
  GtkEditable *note, *vessel_search;
  GMenu *unit_menu;
};

/* tray-page.c. Brings labels, rows and actions into line with the state. */
void ost_tray_page_update(OstTrayPage *self);
guint ost_tray_page_get_position(OstTrayPage *self);

/* Of the selected sherd; NULL if there is none, or for its results while they are not ready. */
OstVessel *ost_tray_page_get_sherd(OstTrayPage *self);
const OstRecord *ost_tray_page_get_record(OstTrayPage *self);
const OstResults *ost_tray_page_get_results(OstTrayPage *self);

/* The vessel that a decision would name: the picked one, the recorded one or the first match. */
OstVessel *ost_tray_page_get_vessel(OstTrayPage *self);

/* tray-opening.c */
void ost_tray_page_init_opening(OstTrayPage *self);
void ost_tray_page_open(OstTrayPage *self, const char *folder);
void ost_tray_page_reopen(OstTrayPage *self);

/* tray-list.c */
void ost_tray_page_init_list(OstTrayPage *self);
void ost_tray_page_update_list(OstTrayPage *self);
void ost_tray_page_select(OstTrayPage *self, guint position);
void ost_tray_page_focus_list(OstTrayPage *self);

/* tray-matches.c */
void ost_tray_page_init_matches(OstTrayPage *self);
void ost_tray_page_update_matches(OstTrayPage *self);

/* The position of the page's vessel among the sherd's matches, or -1. */
int ost_tray_page_get_rank(OstTrayPage *self);

/* tray-stage.c. Loads and shows the selected sherd on its vessel. */
void ost_tray_page_init_stage(OstTrayPage *self);
void ost_tray_page_restage(OstTrayPage *self);
void ost_tray_page_pick(OstTrayPage *self, const OstVessel *vessel);

/* tray-decisions.c */
void ost_tray_page_init_decisions(OstTrayPage *self);
void ost_tray_page_update_decisions(OstTrayPage *self);
void ost_tray_page_save_note(OstTrayPage *self);

/* tray-files.c */
void ost_tray_page_init_files(OstTrayPage *self);

/* tray-lost.c */
void ost_tray_page_show_lost(OstTrayPage *self);

/* tray-tasks.c: work on the records, or on a file that the user named. */

typedef struct OstTrayTask OstTrayTask;

/* All that a task points to is its own, and may be NULL. */
struct OstTrayTask {
  gboolean (*run)(OstTrayTask *task, const OstProgress *progress,
                  GError **error);                    /* off the main thread */
  void (*done)(OstTrayPage *self, OstTrayTask *task); /* after success */
  const char *heading;                                /* of the dialog after a failure */
  GError *error;

  /* Taken from the page when the task is made. */
  OstRecords *records;
  OstCollection *sherds;
  OstTray *tray;
  OstVessel *sherd, *vessel;

  OstDecision decision;

  char *text, *path;
  GStrv places;
  char *notice;      /* shown as a toast */
  gboolean reload;   /* the collection and the sherds must be opened again */
  OstTrayTask *next; /* an export that waits for its turn */
};

void ost_tray_page_init_tasks(OstTrayPage *self);
OstTrayTask *ost_tray_task_new(OstTrayPage *self,
                               gboolean (*run)(OstTrayTask *, const OstProgress *, GError **),
                               const char *heading);

/* Runs a short task after all earlier ones. None is ever dropped. */
void ost_tray_page_edit(OstTrayPage *self, OstTrayTask *task);

/* Runs a long task, with progress, once the edits so far are saved. */
void ost_tray_page_export(OstTrayPage *self, OstTrayTask *task);

/* Saves the waiting edits before it returns. */
void ost_tray_page_finish_edits(OstTrayPage *self);
