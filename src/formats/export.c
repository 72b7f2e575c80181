#include "formats/export.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/file.h"
#include "formats/formats.h"
#include "formats/ply-header.h"
#include "formats/text.h"
#include "mesh/units.h"

#include <stdio.h>
#include <sys/stat.h>

#define SIGNATURE_WITHIN 200 /* bytes of a file's start */

/* A model that we did not write. A traced profile is one; another drawing or an image is not. */
static gboolean
is_scan(const char *path)
{
  char start[SIGNATURE_WITHIN + 1] = "";

  if (!ost_file_is_model(path))
    return FALSE;
  FILE *file = fopen(path, "rbe");

  if (file) {
    start[fread(start, 1, SIGNATURE_WITHIN, file)] = '\0';
    fclose(file);
  }
  return !strstr(start, OST_EXPORT_SIGNATURE);
}

static gboolean
may_replace(const char *path, const char *source, GError **error)
{
  struct stat old, original;

  if (stat(path, &old) != 0)
    return TRUE;
  if (!S_ISREG(old.st_mode))
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("It is not an ordinary file"));
  if ((source && stat(source, &original) == 0 && original.st_dev == old.st_dev &&
       original.st_ino == old.st_ino) ||
      (old.st_size > 0 && is_scan(path)))
    return ost_fail(error, OST_ERROR_BAD_INPUT,
                    _("An export never overwrites a scan: choose another name"));
  return TRUE;
}

gboolean
ost_export(const char *path, const char *source, const void *data, gsize size, GError **error)
{
  gboolean ok = may_replace(path, source, error) &&
                g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                         0666, error);

  if (!ok)
    ost_file_name_error(path, error);
  return ok;
}

static void
append_little_endian(GString *out, const void *value, guint size)
{
  for (guint i = 0; i < size; i++)
    g_string_append_c(out, ((const char *)value)[G_BYTE_ORDER == G_BIG_ENDIAN ? size - 1 - i : i]);
}

/* As floats, or as doubles if there is an origin to add. */
static void
append_vector(GString *out, OstVec3 vector, const double *origin)
{
  const float values[3] = {vector.x, vector.y, vector.z};

  for (int k = 0; k < 3; k++)
    if (origin)
      append_little_endian(out, &(double){origin[k] + values[k]}, sizeof(double));
    else
      append_little_endian(out, &values[k], sizeof(float));
}

static void
append_header(GString *out, const OstMesh *mesh, const char *type)
{
  /* An assumed unit must not come back as a stated one. */
  if (ost_unit_symbol(mesh->unit))
    g_string_append_printf(out, "comment unit %s%s\n", ost_unit_symbol(mesh->unit),
                           mesh->unit.assumed ? OST_TEXT_ASSUMED : "");
  if (mesh->n_caps)
    g_string_append_printf(out, "comment " OST_PLY_CAPS " %u\n", mesh->n_caps);
  g_string_append_printf(out, "element vertex %u\nproperty %s x\nproperty %s y\nproperty %s z\n",
                         mesh->n_vertices, type, type, type);
  if (mesh->normals)
    g_string_append(out, "property float nx\nproperty float ny\nproperty float nz\n");
  if (mesh->colours)
    g_string_append(out, "property uchar red\nproperty uchar green\nproperty uchar blue\n");
  if (mesh->n_triangles)
    g_string_append_printf(out, "element face %u\nproperty list uchar int vertex_indices\n",
                           mesh->n_triangles);
  g_string_append(out, "end_header\n");
}

gboolean
ost_mesh_write_ply(const OstMesh *mesh, const char *path, const char *source, GError **error)
{
  g_autoptr(GString) out =
      g_string_new("ply\nformat binary_little_endian 1.0\ncomment " OST_EXPORT_SIGNATURE "\n");
  gboolean far_off = mesh->origin[0] != 0 || mesh->origin[1] != 0 || mesh->origin[2] != 0;

  append_header(out, mesh, far_off ? "double" : "float");
  for (guint i = 0; i < mesh->n_vertices; i++) {
    append_vector(out, mesh->positions[i], far_off ? mesh->origin : NULL);
    if (mesh->normals)
      append_vector(out, mesh->normals[i], NULL);
    if (mesh->colours)
      g_string_append_len(out, (const char *)&mesh->colours[i], 3);
  }
  for (guint t = 0; t < mesh->n_triangles; t++) {
    g_string_append_c(out, 3);
    for (int k = 0; k < 3; k++)
      append_little_endian(out, &mesh->triangles[t].v[k], sizeof(guint32));
  }
  return ost_export(path, source, out->str, out->len, error);
}
