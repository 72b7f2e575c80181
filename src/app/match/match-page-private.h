/* The Match page's insides, for the files that make it up. */
#pragma once

#include "app/match/match-page.h"

#include "app/match/pictures-view.h"
#include "app/match/ranking-view.h"
#include "app/match/scene-view.h"
#include "app/match/vessel-list.h"

struct _OstMatchPage {
  AdwBin parent;
  OstVesselList *vessels;
  OstSceneView *scene;
  OstPicturesView *pictures;
  OstRankingView *ranking, *rival_ranking;
  GtkLabel *title, *subtitle, *method_name, *share_label;
  GtkWidget *side_bar, *back, *put_away, *history, *seating_tools, *cut_bar, *plane_tools, *hint;
  GtkWidget *compare, *rival_column, *same_size, *leave_out;
  GtkBox *ranking_tools;
  AdwBin *chips;
  GtkDropDown *rival_method;
  GtkAdjustment *share;
  GMenu *unit_menu;

  OstWorkspace *workspace;
  GSettings *settings;
  GSimpleActionGroup *actions;
  OstCutter *cutter;
  OstInquiry *inquiry, *rival; /* they belong to the rankings */
  OstWorker *saver;
  OstRandom random;
  gint64 last_nudge; /* when the slider or a key last moved the plane */
};

void ost_match_page_init_actions(OstMatchPage *self);

/* Brings the actions into line with what is shown. */
void ost_match_page_update_actions(OstMatchPage *self);

/* Moves the plane; movements in quick succession are one step to undo. */
void ost_match_page_nudge(OstMatchPage *self, OstVec3 normal, float share);
