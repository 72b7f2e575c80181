/* Cutting with the pointer: the plane's handles, and drawing a lasso. */
#pragma once

#include "app/match/cutter.h"
#include "app/viewport/viewport.h"

#define OST_TYPE_CUT_TOOL (ost_cut_tool_get_type())
G_DECLARE_FINAL_TYPE(OstCutTool, ost_cut_tool, OST, CUT_TOOL, GObject)

OstCutTool *ost_cut_tool_new(OstCutter *cutter, OstViewport *viewport);

/* It is off while the viewport shows something other than the cut. */
void ost_cut_tool_set_active(OstCutTool *self, gboolean active);

/* The two layers that show the plane of the present piece; they point to `pose`. */
void ost_cut_tool_get_layers(OstCutTool *self, OstPose *pose, OstLayer layers[2]);

/* Where the handle that slides the plane is in the viewport, and the one that tilts it. */
graphene_point_t ost_cut_tool_get_handle(OstCutTool *self, gboolean tilting);
