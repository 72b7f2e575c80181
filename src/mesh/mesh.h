/* A triangle mesh or a point cloud. It is filled in by whoever makes it, and never changed once
 * it is shared, so any thread may read it. */
#pragma once

#include "base/vec3.h"

/* The length of one of a file's units. */
typedef struct {
  double metres;    /* 0 when nothing is known or assumed */
  gboolean assumed; /* guessed from the size of the object; not stated by the file or the user */
} OstUnit;

typedef struct {
  guint32 v[3];
} OstTriangle;

typedef struct {
  guint8 r, g, b, a;
} OstColour;

/* How one triangle is textured. (0, 0) is the image's bottom left corner. */
typedef struct {
  float uv[3][2];
  gint32 texture; /* a position in the mesh's `textures`, or -1 */
} OstTexturing;

typedef struct {
  guint n_vertices;
  guint n_triangles;  /* 0 for a point cloud */
  guint n_caps;       /* the last n_caps triangles close a cut, and are no part of the object */
  OstVec3 *positions; /* in the file's units, measured from `origin` */
  OstTriangle *triangles;
  double origin[3]; /* file coordinates = origin + position; keeps map coordinates exact */
  OstUnit unit;

  /* Each of these may be NULL. */
  OstVec3 *normals;        /* per vertex, of a point cloud */
  OstColour *colours;      /* per vertex */
  OstTexturing *texturing; /* per triangle */
  GPtrArray *textures;     /* of GBytes, each an encoded image */
} OstMesh;

/* A sphere about the centroid of the surface that holds all of it. */
typedef struct {
  OstVec3 centre;
  float radius;
} OstSphere;

/* Positions and triangles are allocated with g_malloc(), and left for the caller to fill. */
OstMesh *ost_mesh_new(guint n_vertices, guint n_triangles);
OstMesh *ost_mesh_ref(const OstMesh *mesh);
void ost_mesh_unref(OstMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstMesh, ost_mesh_unref)

/* A deep copy, which the caller may change. */
OstMesh *ost_mesh_copy(const OstMesh *mesh);

/* Moves the positions and normals of a mesh that is not yet shared. `origin` stays. */
void ost_mesh_transform(OstMesh *mesh, const OstPose *pose);

/* The triangle's normal, by its winding, with twice its area as length. */
static inline OstVec3
ost_mesh_triangle_cross(const OstMesh *mesh, guint triangle)
{
  const guint32 *v = mesh->triangles[triangle].v;
  const OstVec3 *p = mesh->positions;

  return ost_cross(ost_sub(p[v[1]], p[v[0]]), ost_sub(p[v[2]], p[v[0]]));
}

static inline OstVec3
ost_mesh_triangle_centre(const OstMesh *mesh, guint triangle)
{
  const guint32 *v = mesh->triangles[triangle].v;
  const OstVec3 *p = mesh->positions;

  return ost_scale(ost_add(ost_add(p[v[0]], p[v[1]]), p[v[2]]), 1 / 3.0F);
}

/* The area of all triangles, caps included. */
double ost_mesh_area(const OstMesh *mesh);

/* The least box around the vertices, with sides along the axes. */
void ost_mesh_bounds(const OstMesh *mesh, OstVec3 *low, OstVec3 *high);

/* For a point cloud, or a mesh without area, the centre is the mean of the vertices. */
OstSphere ost_mesh_sphere(const OstMesh *mesh);
