#include "views/range-image.h"

#include "base/linalg.h"
#include "base/simd.h"
#include "views/raster.h"

/* Enough to settle a direction to a degree or two. */
#define MOST_ELEMENTS 4096
/* Keeps the very back of the sphere apart from the background. */
#define LEAST_VALUE 1e-3F

/* A triangle's centre with its area as weight, or a cloud's point. */
typedef struct {
  OstVec3 position;
  float weight;
} Element;

/* Fills in up to MOST_ELEMENTS, measured from their own centroid, and returns how many. */
static guint
gather_elements(const OstMesh *mesh, Element *elements, OstVec3 *centroid)
{
  guint total = mesh->n_triangles ? mesh->n_triangles : mesh->n_vertices;
  guint n = MIN(total, MOST_ELEMENTS);
  float sum = 0;

  for (guint i = 0; i < n; i++) {
    guint k = (guint)((guint64)i * total / n);

    elements[i] = mesh->n_triangles ? (Element){ost_mesh_triangle_centre(mesh, k),
                                                ost_length(ost_mesh_triangle_cross(mesh, k))}
                                    : (Element){mesh->positions[k], 1};
    sum += elements[i].weight;
  }
  *centroid = (OstVec3){};
  for (guint i = 0; i < n; i++) {
    elements[i].weight = isnormal(sum) ? elements[i].weight / sum : 1.0F / n;
    *centroid = ost_add_scaled(*centroid, elements[i].position, elements[i].weight);
  }
  for (guint i = 0; i < n; i++)
    elements[i].position = ost_sub(elements[i].position, *centroid);
  return n;
}

/* The fragment is thinnest along its last principal axis. Seen from the convex side its edge curves
 * away, so depth falls with the squared distance from the middle. */
OstVec3
ost_range_image_viewpoint(const OstMesh *mesh)
{
  OstMesh open = ost_view_without_caps(mesh);
  g_autofree Element *elements = g_new(Element, MOST_ELEMENTS);
  OstVec3 centroid;
  guint n = gather_elements(&open, elements, &centroid);
  double covariance[3][3] = {}, variances[3], behind = 0;

  for (guint i = 0; i < n; i++)
    ost_add_outer(covariance, elements[i].position, elements[i].weight);
  OstVec3 thinnest = ost_eigen_symmetric(covariance, variances).z;

  for (guint t = open.n_triangles; t < mesh->n_triangles; t++)
    behind += (double)ost_dot(ost_sub(ost_mesh_triangle_centre(mesh, t), centroid), thinnest) *
              ost_length(ost_mesh_triangle_cross(mesh, t));
  for (guint i = 0; i < n && mesh->n_caps == 0; i++) {
    OstVec3 p = elements[i].position;
    double depth = ost_dot(p, thinnest);

    behind += elements[i].weight * depth * (ost_dot(p, p) - depth * depth);
  }
  return ost_scale(thinnest, behind > 0 ? -1 : 1);
}

OstProjection
ost_range_image_projection(OstSphere sphere, OstVec3 viewpoint, const OstVec3 *up, guint size)
{
  OstVec3 eye = ost_normalise(viewpoint);
  OstVec3 right = up ? ost_cross(ost_normalise(*up), eye) : (OstVec3){};
  OstPose frame = {ost_mat3_frame(eye), 1};

  if (ost_length(right) > 1e-3F) {
    right = ost_normalise(right);
    frame.rotation = (OstMat3){right, ost_cross(eye, right), eye};
  }
  frame.translation = ost_scale(ost_mat3_apply(frame.rotation, sphere.centre), -1);
  return (OstProjection){OST_PROJECTION_FLAT,      frame,          size,         size,
                         2 * sphere.radius / size, -sphere.radius, sphere.radius};
}

OST_KERNEL static void
convert_depths(float *restrict values, const float *restrict depths, guint n, float at_zero,
               float per_pixel)
{
  for (gsize i = 0; i < n; i++) {
    float value = at_zero - depths[i] * per_pixel;

    value = CLAMP(value, LEAST_VALUE, 1);
    values[i] = depths[i] < OST_RASTER_EMPTY ? value : 0;
  }
}

OstDepthImage *
ost_range_image_render(const OstMesh *mesh, const OstProjection *projection)
{
  const OstProjection *p = projection;
  OstCamera camera = {OST_MAT3_IDENTITY, {}, p->pixel * MIN(p->width, p->height) / 2};
  OstPose to_pixels = ost_camera_pose(&camera, p->width, p->height);
  OstPose pose = ost_pose_mul(&to_pixels, &p->frame);
  OstDepthImage *image = ost_depth_image_new(p);
  g_autoptr(OstRaster) raster = ost_raster_new(p->width, p->height, FALSE);
  float range = p->high - p->low;

  ost_raster_draw(raster, mesh, &pose);
  convert_depths(image->values, raster->depth, p->width * p->height, -p->low / range,
                 p->pixel / range);
  return image;
}
