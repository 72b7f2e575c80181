/* The piece's range image with its keypoints, beside its word histogram. Pointing at a keypoint or
 * a bar singles out its word in both. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

#define OST_TYPE_PICTURES_VIEW (ost_pictures_view_get_type())
G_DECLARE_FINAL_TYPE(OstPicturesView, ost_pictures_view, OST, PICTURES_VIEW, GtkWidget)

void ost_pictures_view_follow(OstPicturesView *self, OstWorkspace *workspace);

/* As ost_inquiry_ask(), of the workspace's method for pictures. */
void ost_pictures_view_ask(OstPicturesView *self, const OstQuestion *question, gboolean follows);
void ost_pictures_view_clear(OstPicturesView *self);

/* What is shown, or NULL. */
const OstViewEvidence *ost_pictures_view_get_view(OstPicturesView *self);
