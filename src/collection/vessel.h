/* One model file: a vessel of a collection, or a sherd. A vessel never changes once it is handed
 * out, and any thread may use it. Its mesh, stance and thumbnail are made when first wanted and
 * then cached; asking for them may read the file, so it is no work for a main loop. */
#pragma once

#include "collection/key.h"
#include "mesh/measure.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct OstRecords OstRecords;

/* What is known of a shape without reading it again. Lengths are in the file's units. */
typedef struct {
  guint n_vertices, n_triangles; /* of the whole scan, not of its lighter copy */
  double area;
  double size;       /* the diameter of a sphere around it */
  double origin[3];  /* of its meshes */
  OstVec3 low, high; /* the corners of the box around it, from `origin` */
  OstUnit unit;      /* stated by the file, or assumed */
  gboolean textured; /* the file names textures, which may yet be missing */
} OstFacts;

typedef struct {
  char *path;        /* the collection's folder as it was given, then `relative`; any bytes */
  char *relative;    /* the path below the collection's folder */
  char *place;       /* the absolute path, by which the records know it */
  char *name;        /* to show: the catalogue's, or else the file's without its extension */
  char *class_name;  /* the records', or else `given_class`; NULL for none */
  char *given_class; /* the catalogue's, the .cla file's or the subfolder's; NULL for none */
  char *inventory;   /* the catalogue's inventory number, or NULL */
  GStrv fields;      /* one for each of the collection's columns; NULL without a row */
  OstKey content;    /* equal for identical copies */
  OstKey signature;  /* of the file's place, size and times when it was read */
  OstFacts facts;
  OstUnit unit;            /* the user's, or else that of `facts` */
  gboolean is_sherd;       /* it is in a tray, and stands as a piece of a vessel does */
  gboolean has_own_stance; /* the user has set `own_stance` */
  OstPose own_stance;
} OstVessel;

/* Opens a file that belongs to no collection, such as a query. `records` may be NULL. */
OstVessel *ost_vessel_open(const char *path, OstRecords *records, GError **error);

/* The same for a depth image, given the width of a pixel and the depth of a grey level in mm. */
OstVessel *ost_vessel_open_image(const char *path, double pixel_size, double depth_step,
                                 OstRecords *records, GError **error);

/* Replaces `unit` by the one that the records give the file, if any, without parsing it. */
gboolean ost_vessel_recall_unit(const char *path, OstRecords *records, OstUnit *unit,
                                GError **error);

OstVessel *ost_vessel_ref(const OstVessel *vessel);
void ost_vessel_unref(OstVessel *vessel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstVessel, ost_vessel_unref)

/* The key under which to cache what the recipe makes from the vessel's working mesh. */
OstKey ost_vessel_key(const OstVessel *vessel, const char *recipe);

/* The working mesh: clean, light enough to search and drag, and with the vessel's `unit`. Fails if
 * the file has gone or changed. The meshes used last are kept in memory. */
OstMesh *ost_vessel_load_mesh(const OstVessel *vessel, GError **error);

/* The same with its textures, to show. A scan that has any is read again, whole. */
OstMesh *ost_vessel_load_textured(const OstVessel *vessel, GError **error);

/* The whole scan with its colours and textures, in the same coordinates. Never cached. */
OstMesh *ost_vessel_load_scan(const OstVessel *vessel, GError **error);

/* The rigid pose that stands the vessel's meshes upright about the z axis: the user's, or else
 * the one found from its shape. */
gboolean ost_vessel_get_stance(const OstVessel *vessel, OstPose *stance, GError **error);

/* ost_measure() of a mesh of the vessel, in the stance that the user gave it, if any. */
OstMeasures *ost_vessel_measure(const OstVessel *vessel, const OstMesh *mesh, gboolean flip);

/* The standing vessel on a transparent square of `size` pixels. */
GdkPixbuf *ost_vessel_get_thumbnail(const OstVessel *vessel, guint size, GError **error);
