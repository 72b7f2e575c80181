/* Rim sherds with a known answer. */
#pragma once

#include "base/random.h"
#include "mesh/mesh.h"

/* A piece with `degrees` of the rim of a vessel that stands about z with its rim at height `top`,
 * and about `depth` of the wall below. Its lower break is slanted and bent. With `walled` it has
 * break faces. It is meshed anew, given a scanner's noise, and put into the random `pose`. */
OstMesh *test_rim_sherd(const OstMesh *vessel, float top, float degrees, float depth,
                        gboolean walled, OstRandom *random, OstPose *pose);
