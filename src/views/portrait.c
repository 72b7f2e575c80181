/* Choosing the camera for ost_render(). */
#include "views/render.h"
#include "views/shade.h"

#define MARGIN 1.16F
/* Radians: enough to see into the mouth, and little enough to keep the profile. */
#define ELEVATION 0.3F
/* A dish is seen from higher up, or it would be a sliver. */
#define FLAT_ELEVATION 0.55F
#define STEEPEST_ELEVATION 0.8F
/* A large piece is seen from this far to one side, or it would hide its vessel. */
#define ASIDE 0.75F

OstCamera
ost_render_frame(OstMat3 rotation, const OstLayer *layers, guint n_layers, guint width,
                 guint height)
{
  OstVec3 low, high;

  ost_layer_bounds(layers, n_layers, &(OstPose){rotation, 1}, &low, &high);
  return (OstCamera){
      rotation, ost_mat3_apply(ost_mat3_transpose(rotation), ost_lerp(low, high, 0.5F)),
      MARGIN / 2 * MIN(width, height) * MAX((high.x - low.x) / width, (high.y - low.y) / height)};
}

cairo_surface_t *
ost_render_portrait(const OstLayer *layers, guint n_layers, guint width, guint height)
{
  OstScene scene = {.width = width, .height = height, .shadow = TRUE};
  OstVec3 low, high, side = {};
  float azimuth = 0, bulk = 0, elevation, flatness, across;

  ost_layer_bounds(layers, n_layers, &OST_POSE_IDENTITY, &low, &high);
  flatness = fmaxf(1 - 2 * (high.z - low.z) / MAX(high.x - low.x, high.y - low.y), 0);
  elevation = ELEVATION + flatness * (FLAT_ELEVATION - ELEVATION);
  for (guint l = 0; l < n_layers && n_layers > 1; l++)
    if (layers[l].look == OST_LOOK_PIECE) {
      OstPose pose = ost_layer_pose(&layers[l], &OST_POSE_IDENTITY);
      OstSphere sphere = ost_mesh_sphere(layers[l].mesh);
      OstVec3 centre = ost_pose_apply(&pose, sphere.centre);

      side = ost_add(side, ost_sub(centre, ost_lerp(low, high, 0.5F)));
      bulk = fmaxf(bulk, 2 * pose.scale * sphere.radius / ost_distance(low, high));
    }
  across = hypotf(side.x, side.y);
  if (across > 0) {
    float rise = atan2f(side.z, across) / 2;

    azimuth = atan2f(side.x, -side.y) + ASIDE * MIN(2 * bulk * bulk, 1);
    elevation = CLAMP(rise, rise < -ELEVATION ? ELEVATION / 4 : elevation, STEEPEST_ELEVATION);
  }
  scene.camera =
      ost_render_frame(ost_camera_orbit(azimuth, elevation), layers, n_layers, width, height);
  return ost_render(&scene, layers, n_layers);
}

static cairo_status_t
append_bytes(void *array, const unsigned char *data, unsigned size)
{
  g_byte_array_append(array, data, size);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *
ost_picture_to_png(cairo_surface_t *picture)
{
  GByteArray *png = g_byte_array_new();

  cairo_surface_write_to_png_stream(picture, append_bytes, png);
  return g_byte_array_free_to_bytes(png);
}
