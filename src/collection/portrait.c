/* A vessel's stance and thumbnail, each made when first wanted and then cached. */
#include "collection/cache.h"
#include "collection/content.h"
#include "mesh/measure.h"
#include "mesh/stance.h"
#include "views/render.h"

/* Raise these when the stance finder or the renderer gives other results. */
#define STANCE_RECIPE "stance 2"
#define THUMBNAIL_RECIPE "thumbnail 1"

OstMeasures *
ost_vessel_measure(const OstVessel *vessel, const OstMesh *mesh, gboolean flip)
{
  return ost_measure(mesh, vessel->has_own_stance ? &vessel->own_stance : NULL, flip);
}

gboolean
ost_vessel_get_stance(const OstVessel *vessel, OstPose *stance, GError **error)
{
  OstKey key = ost_vessel_key(vessel, vessel->is_sherd ? "sherd " STANCE_RECIPE : STANCE_RECIPE);

  *stance = vessel->own_stance;
  if (vessel->has_own_stance || ost_cache_get_value("stances", key, stance, sizeof *stance))
    return TRUE;
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(vessel, error);

  if (!mesh)
    return FALSE;
  g_autoptr(OstMeasures) measures = vessel->is_sherd ? ost_measure(mesh, NULL, FALSE) : NULL;

  *stance = measures ? measures->stance : ost_stance_find(mesh);
  ost_cache_put("stances", key, stance, sizeof *stance);
  return TRUE;
}

static GBytes *
draw_png(const OstMesh *mesh, const OstPose *stance, guint size)
{
  cairo_surface_t *picture = ost_render_portrait(&(OstLayer){mesh, stance}, 1, size, size);
  GBytes *png = ost_picture_to_png(picture);

  cairo_surface_destroy(picture);
  return png;
}

GdkPixbuf *
ost_vessel_get_thumbnail(const OstVessel *vessel, guint size, GError **error)
{
  OstPose stance;

  if (!ost_vessel_get_stance(vessel, &stance, error))
    return NULL;
  OstKey key = ost_key_join(ost_key_derive(ost_vessel_key(vessel, THUMBNAIL_RECIPE), "%u", size),
                            ost_key_of_data(&stance, sizeof stance));
  OstKey as_known = key;
  g_autoptr(GBytes) png =
      ost_content_join_textures(vessel, &as_known) ? ost_cache_get("thumbnails", as_known) : NULL;

  if (!png) {
    g_autoptr(OstMesh) mesh = ost_vessel_load_textured(vessel, error);

    if (!mesh)
      return NULL;
    gboolean noted = ost_content_join_textures(vessel, &key);

    png = draw_png(mesh, &stance, size);
    if (noted)
      ost_cache_put("thumbnails", key, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
  }
  g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("png", error);

  if (!loader || !gdk_pixbuf_loader_write_bytes(loader, png, error) ||
      !gdk_pixbuf_loader_close(loader, error))
    return NULL;
  return g_object_ref(gdk_pixbuf_loader_get_pixbuf(loader));
}
