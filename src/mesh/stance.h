/* How a vessel stands. */
#pragma once

#include "mesh/mesh.h"

/* The rigid pose that stands a vessel up: its axis is the z axis, its base is at z = 0, its mouth
 * is up, and its handles lie along x, so that it is best seen along y. It takes single skins,
 * walled vessels, effigies and point clouds, in a few milliseconds. A mesh without vertices gets
 * the identity. */
OstPose ost_stance_find(const OstMesh *mesh);
