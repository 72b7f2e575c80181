/* The Match page's 3D view: the vessel being cut, the fragment, or either seated on the chosen
 * match, alone or side by side. Signal: "changed", when the seating comes or goes. */
#pragma once

#include "app/match/cut-tool.h"
#include "app/match/seating.h"

#include <adwaita.h>

#define OST_TYPE_SCENE_VIEW (ost_scene_view_get_type())
G_DECLARE_FINAL_TYPE(OstSceneView, ost_scene_view, OST, SCENE_VIEW, AdwBin)

void ost_scene_view_follow(OstSceneView *self, OstWorkspace *workspace, OstCutter *cutter);

OstViewport *ost_scene_view_get_viewport(OstSceneView *self);
OstCutTool *ost_scene_view_get_tool(OstSceneView *self);

/* What is shown in place of the cut, or NULL. */
const OstSeating *ost_scene_view_get_seating(OstSceneView *self);

/* The camera's rotation, from the positions of the cutter's specimen, which must be loaded. */
OstMat3 ost_scene_view_get_rotation(OstSceneView *self);
