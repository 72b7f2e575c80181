/* A vessel or sherd in memory, ready to be shown and cut. Any thread may load or read one. */
#pragma once

#include "collection/vessel.h"

/* Towards the eye that sees a standing vessel well: from the front, and a little above. */
#define OST_FRONT ((OstVec3){0, -1, 0.3F})

typedef struct {
  OstVessel *vessel;
  OstMesh *mesh;    /* the working mesh */
  OstMesh *ghost;   /* a lighter copy, which is all that a faint outline needs */
  OstPose stance;   /* from the mesh to the scene */
  float height;     /* as it stands */
  OstSphere sphere; /* among the mesh's positions */
} OstSpecimen;

/* With `textures` the whole scan is read again if it has any, which can take seconds. */
OstSpecimen *ost_specimen_load(const OstVessel *vessel, gboolean textures, GError **error);
OstSpecimen *ost_specimen_ref(const OstSpecimen *specimen);
void ost_specimen_unref(OstSpecimen *specimen);

/* A direction of the scene along the mesh's axes. */
OstVec3 ost_specimen_direction(const OstSpecimen *specimen, OstVec3 in_scene);

/* A direction from which a posed piece of a standing vessel is seen from outside. */
OstVec3 ost_outside_of(const OstMesh *piece, const OstPose *pose);
