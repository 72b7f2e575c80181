/* One method's ranked gallery, under its verdict. Choosing a card chooses the workspace's hit. */
#pragma once

#include "app/match/inquiry.h"

#include <adwaita.h>

/* How many cards are made at first, and again each time the end is reached. */
#define OST_CARDS_AT_ONCE 16

#define OST_TYPE_RANKING_VIEW (ost_ranking_view_get_type())
G_DECLARE_FINAL_TYPE(OstRankingView, ost_ranking_view, OST, RANKING_VIEW, AdwBin)

/* Returns the inquiry that the view shows and owns, whose answers are OstResults. */
OstInquiry *ost_ranking_view_follow(OstRankingView *self, OstWorkspace *workspace);
