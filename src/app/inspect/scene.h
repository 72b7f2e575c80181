/* The 3D pictures of an inspection. The vessel stands upright in all of them. */
#pragma once

#include "app/inspect/inspection.h"
#include "app/viewport/viewport.h"

/* Each fills the viewport from the inspection's findings, which must be there. */
typedef void (*OstSceneFunc)(OstViewport *viewport, OstInspection *inspection);

void ost_scene_vessel(OstViewport *viewport, OstInspection *inspection);

/* With the cylinder or plane on which the chosen view is projected. The vessel is layer 0. */
void ost_scene_projection(OstViewport *viewport, OstInspection *inspection);

/* In that scene, marks the ray of the pixel at (x, y) and where it meets the vessel; NaN for none.
 */
void ost_scene_mark_pixel(OstViewport *viewport, OstInspection *inspection, float x, float y);

/* The query; if it was cut from the vessel, in its place. */
void ost_scene_query(OstViewport *viewport, OstInspection *inspection);

/* The query seated on the vessel, and their common axis. */
void ost_scene_seat(OstViewport *viewport, OstInspection *inspection);
