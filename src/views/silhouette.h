/* The outline of a mesh, as lines. */
#pragma once

#include "mesh/profile.h"

/* The loops that bound the posed mesh when it is seen along y, true to about a thousandth of its
 * size. Returns an array of OstProfile in which r stands for x, and so may be negative. */
GPtrArray *ost_silhouette(const OstMesh *mesh, const OstPose *pose);
