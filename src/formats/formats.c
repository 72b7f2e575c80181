#include "formats/formats.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/file.h"
#include "formats/model-limits.h"
#include "formats/parts.h"
#include "formats/readers.h"
#include "formats/svg.h"
#include "mesh/units.h"

/* An image in a folder is far more likely a texture than a depth image. */
static gboolean
never(const char *path)
{
  return FALSE;
}

const OstFormat ost_formats[] = {
    {".ply", "model/x-ply", ost_ply_read},
    {".obj", "model/obj", ost_obj_read},
    {".stl", "model/stl", ost_stl_read},
    {".off", "model/x-off", ost_off_read},
    {".xyz", "model/x-xyz", ost_xyz_read},
    {".pts", "model/x-xyz", ost_xyz_read},
    {".wrl", "model/vrml", ost_vrml_read},
    {".wrz", "model/vrml", ost_vrml_read},
    {".vrml", "model/vrml", ost_vrml_read},
    {".glb", "model/gltf-binary", ost_import_read, .by_path = TRUE, ost_gltf_list_parts},
    {".gltf", "model/gltf+json", ost_import_read, .by_path = TRUE, ost_gltf_list_parts},
    {".dae", "model/vnd.collada+xml", ost_import_read, .by_path = TRUE},
    {".fbx", "model/x-fbx", ost_import_read, .by_path = TRUE},
    {".3ds", "image/x-3ds", ost_import_read, .by_path = TRUE},
    {".x3d", "model/x3d+xml", ost_import_read, .by_path = TRUE, ost_x3d_list_parts},
    {".3mf", "model/3mf", ost_import_read, .by_path = TRUE},
    {".svg", "image/svg+xml", ost_svg_read, ost_svg_is_profile},
    {".png", "image/png", ost_depth_image_read, never},
    {NULL},
};

const OstFormat *
ost_format_for_path(const char *path)
{
  const char *suffix = strrchr(path, '.');

  for (const OstFormat *format = ost_formats; suffix && format->suffix; format++)
    if (g_ascii_strcasecmp(suffix, format->suffix) == 0)
      return format;
  return NULL;
}

gboolean
ost_file_is_model(const char *path)
{
  const OstFormat *format = ost_format_for_path(path);
  g_autofree char *name = g_path_get_basename(path);

  /* macOS leaves a "._" twin of each file on shared disks. */
  return format && !g_str_has_prefix(name, "._") && (!format->is_model || format->is_model(path));
}

static OstMesh *
read_file(OstSource *source, GError **error)
{
  const OstFormat *format = ost_format_for_path(source->path);
  g_autofree char *data = NULL;

  if (!format) {
    if (ost_file_check(source->path, G_MAXUINT64, error))
      ost_fail(error, OST_ERROR_BAD_INPUT,
               _("Its name does not end as a model file's does, such as in .ply, .obj or .stl"));
    return NULL;
  }
  if (format->by_path)
    return ost_file_check(source->path, OST_MAX_FILE_SIZE, error) ? format->read(source, error)
                                                                  : NULL;
  source->data = data =
      ost_file_load(source->path, OST_MAX_FILE_SIZE, &source->size, source->progress, error);
  return data ? format->read(source, error) : NULL;
}

OstMesh *
ost_mesh_read(const char *path, const OstReadOptions *options, const OstProgress *progress,
              GError **error)
{
  OstSource source = {path, .options = options ? *options : (OstReadOptions){}, progress,
                      &(OstSpent){}};
  OstMesh *mesh = read_file(&source, error);

  if (!mesh)
    ost_file_name_error(path, error);
  else if (mesh->unit.metres == 0)
    mesh->unit = ost_unit_guess(mesh);
  return mesh;
}
