/* The stance and the measurements of a sherd or a vessel, from its own axis. */
#pragma once

#include "mesh/profile.h"

typedef enum {
  OST_RIM_DIAMETER, /* to the outer edge of the lip */
  OST_MAX_DIAMETER, /* of the wall, without handles */
  OST_BASE_DIAMETER,
  OST_HEIGHT,
  OST_WALL_THICKNESS,
  OST_RIM_SHARE, /* 0 to 1: the estimated vessel equivalent */
  OST_CAPACITY,  /* to the brim, in the cube of the file's unit */
  OST_N_QUANTITIES,
} OstQuantityKind;

typedef enum {
  OST_BOUND_NONE,
  OST_BOUND_AT_LEAST, /* only what is preserved was measured */
  OST_BOUND_AT_MOST,  /* the capacity of a model without an inner face */
} OstBound;

/* Lengths are in the file's units. */
typedef struct {
  double value;       /* NAN if the piece does not tell */
  double uncertainty; /* the truth lies within this of the value about nine times in ten */
  OstBound bound;
} OstQuantity;

typedef struct {
  /* Rigid: the axis is z, the rim is up and the lowest point at z = 0. A sherd lies towards -y, and
   * a vessel's handles along x. Without an axis it merely turns the piece's face to -y. */
  OstPose stance;
  gboolean has_axis;
  gboolean up_is_guess;  /* nothing on the piece shows which way is up */
  gboolean rim_is_guess; /* it is level, but has no rounded lip to tell it from a break */
  gboolean has_floor;    /* the profile reaches the axis */
  gboolean all_round;
  gboolean is_whole; /* it has a floor, and goes all the way round */
  OstUnit unit;
  OstQuantity quantities[OST_N_QUANTITIES];
  OstProfile *profile; /* the most complete of its typical sections; may have no points */
} OstMeasures;

/* Measures a welded mesh or a point cloud, in about a tenth of a second for a working mesh.
 * `stance` is the user's, or NULL to find it; `flip` then turns it upside down. */
OstMeasures *ost_measure(const OstMesh *mesh, const OstPose *stance, gboolean flip);
void ost_measures_free(OstMeasures *measures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstMeasures, ost_measures_free)

/* The stance in which three points of the rim, among the mesh's positions, lie level on a circle
 * about z with the piece below them. Fails if they are in a line. */
gboolean ost_stance_from_rim(const OstMesh *mesh, const OstVec3 points[3], OstPose *stance,
                             GError **error);
