/* The lines that a drawing derives from a section or a mesh. Each function returns an array of
 * OstProfile, in which r is the distance to the right of the centre line. */
#pragma once

#include "mesh/profile.h"

/* The runs of a section between its gaps, or the section itself if it is closed. */
GPtrArray *ost_lines_of_section(const OstProfile *section);

/* What is seen from outside of the vessel that the section revolves into. */
GPtrArray *ost_lines_of_outline(const OstProfile *section);

/* Level lines from the axis to the section's corners, as seen from outside or from inside. */
GPtrArray *ost_lines_of_corners(const OstProfile *section, gboolean inside);

/* The outlines of handles, spouts and legs: of whatever stands clear of the section. A whole vessel
 * is seen from the front; all of a sherd is turned into the plane of its section, on the left. */
GPtrArray *ost_lines_of_attachments(const OstMesh *mesh, const OstPose *stance,
                                    const OstProfile *section, gboolean whole);

/* The parts of the lines on one side of the line r = at, or if `level` is set of z = at: the
 * greater side if `side` is 1, and the lesser if it is -1. */
GPtrArray *ost_lines_clip(const GPtrArray *lines, gboolean level, float at, float side);
