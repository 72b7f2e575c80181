/* Standing a sherd or a vessel on its own axis: what its measurements are taken from. */
#pragma once

#include "mesh/rings.h"

typedef struct {
  OstPose stance;      /* the axis is z; the piece's centroid is at z = 0 */
  GPtrArray *profiles; /* a fan over the piece, in that stance */
  float step;          /* radians between them */
  float size;          /* the root mean square distance of the piece from its centroid */
  gboolean all_round, has_floor, has_rim, up_is_guess;
  gboolean has_axis; /* if not, the stance is only the least bad of many */
  OstRim rim;
  OstRings rings;
} OstSurvey;

/* Surveys a welded mesh with a vertex, in the given stance, or if that is NULL in its own. */
OstSurvey ost_survey(const OstMesh *mesh, const OstPose *stance);
void ost_survey_clear(OstSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OstSurvey, ost_survey_clear)

/* The same stance, upside down. */
OstPose ost_stance_flip(const OstPose *stance);

/* As ost_eigen_symmetric() of the scatter of their positions. */
OstMat3 ost_samples_principal_axes(const OstSample *samples, guint n, double extents[3]);

/* Whether the profile comes to the axis, or all but. */
gboolean ost_profile_has_floor(const OstProfile *profile);
