#include "mesh/mesh.h"

OstMesh *
ost_mesh_new(guint n_vertices, guint n_triangles)
{
  OstMesh *mesh = g_atomic_rc_box_new0(OstMesh);

  mesh->n_vertices = n_vertices;
  mesh->n_triangles = n_triangles;
  mesh->positions = g_new(OstVec3, n_vertices);
  mesh->triangles = g_new(OstTriangle, n_triangles);
  return mesh;
}

OstMesh *
ost_mesh_ref(const OstMesh *mesh)
{
  return g_atomic_rc_box_acquire((OstMesh *)mesh);
}

static void
clear_mesh(gpointer data)
{
  OstMesh *mesh = data;

  g_free(mesh->positions);
  g_free(mesh->triangles);
  g_free(mesh->normals);
  g_free(mesh->colours);
  g_free(mesh->texturing);
  g_clear_pointer(&mesh->textures, g_ptr_array_unref);
}

void
ost_mesh_unref(OstMesh *mesh)
{
  g_atomic_rc_box_release_full(mesh, clear_mesh);
}

OstMesh *
ost_mesh_copy(const OstMesh *mesh)
{
  OstMesh *copy = g_atomic_rc_box_dup(sizeof *mesh, (OstMesh *)mesh);

  copy->positions = g_memdup2(mesh->positions, mesh->n_vertices * sizeof(OstVec3));
  copy->triangles = g_memdup2(mesh->triangles, mesh->n_triangles * sizeof(OstTriangle));
  copy->normals = g_memdup2(mesh->normals, mesh->n_vertices * sizeof(OstVec3));
  copy->colours = g_memdup2(mesh->colours, mesh->n_vertices * sizeof(OstColour));
  copy->texturing = g_memdup2(mesh->texturing, mesh->n_triangles * sizeof(OstTexturing));
  if (copy->textures)
    g_ptr_array_ref(copy->textures);
  return copy;
}

void
ost_mesh_transform(OstMesh *mesh, const OstPose *pose)
{
  for (guint i = 0; i < mesh->n_vertices; i++) {
    mesh->positions[i] = ost_pose_apply(pose, mesh->positions[i]);
    if (mesh->normals)
      mesh->normals[i] = ost_mat3_apply(pose->rotation, mesh->normals[i]);
  }
}

double
ost_mesh_area(const OstMesh *mesh)
{
  double twice = 0;

  for (guint t = 0; t < mesh->n_triangles; t++)
    twice += ost_length(ost_mesh_triangle_cross(mesh, t));
  return twice / 2;
}

void
ost_mesh_bounds(const OstMesh *mesh, OstVec3 *low, OstVec3 *high)
{
  *low = *high = mesh->n_vertices ? mesh->positions[0] : (OstVec3){};
  for (guint i = 1; i < mesh->n_vertices; i++) {
    OstVec3 p = mesh->positions[i];

    *low = (OstVec3){MIN(low->x, p.x), MIN(low->y, p.y), MIN(low->z, p.z)};
    *high = (OstVec3){MAX(high->x, p.x), MAX(high->y, p.y), MAX(high->z, p.z)};
  }
}

static void
add_weighted(double sum[4], OstVec3 p, double weight)
{
  sum[0] += weight * p.x;
  sum[1] += weight * p.y;
  sum[2] += weight * p.z;
  sum[3] += weight;
}

OstSphere
ost_mesh_sphere(const OstMesh *mesh)
{
  double sum[4] = {};
  float furthest = 0;

  if (mesh->n_vertices == 0)
    return (OstSphere){};
  for (guint t = 0; t < mesh->n_triangles; t++)
    add_weighted(sum, ost_mesh_triangle_centre(mesh, t),
                 ost_length(ost_mesh_triangle_cross(mesh, t)));
  if (sum[3] == 0)
    for (guint i = 0; i < mesh->n_vertices; i++)
      add_weighted(sum, mesh->positions[i], 1);
  OstVec3 centre = {sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3]};

  for (guint i = 0; i < mesh->n_vertices; i++) {
    OstVec3 offset = ost_sub(mesh->positions[i], centre);

    furthest = MAX(furthest, ost_dot(offset, offset));
  }
  return (OstSphere){centre, sqrtf(furthest)};
}
