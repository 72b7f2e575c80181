/* The syntax of VRML 2 (ISO/IEC 14772-1): nodes with named fields, shared by DEF and USE. */
#pragma once

#include "formats/formats.h"

typedef struct {
  const char *name;
  GArray *numbers;  /* of double; TRUE is 1 and FALSE is 0 */
  GPtrArray *nodes; /* of OstVrmlNode */
  const char *text; /* its first string */
} OstVrmlField;

typedef struct {
  const char *type;
  GArray *fields;
  guint depth, n_nodes; /* of the tree from here down, with each USE spelled out; within limits */
} OstVrmlNode;

typedef struct {
  OstVrmlNode *root; /* its "children" are the file's nodes */
  GPtrArray *nodes;
  GStringChunk *names;
} OstVrmlScene;

/* Fills a scene of zeros. Prototypes, scripts and routes are passed over. */
gboolean ost_vrml_scene_read(OstVrmlScene *scene, const OstSource *source, GError **error);

void ost_vrml_scene_clear(OstVrmlScene *scene);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OstVrmlScene, ost_vrml_scene_clear)

/* A field, which is empty if the node is NULL or lacks it. Members that hold nothing are NULL. */
const OstVrmlField *ost_vrml_field(const OstVrmlNode *node, const char *name);
