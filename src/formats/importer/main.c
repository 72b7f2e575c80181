/* The importer program; see protocol.h. It never calls setlocale(), for under a decimal comma
 * assimp would drop the fractions of X3D and 3MF. */
#include "formats/affine.h"
#include "formats/importer/protocol.h"
#include "formats/importer/scene-unit.h"
#include "formats/model-limits.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <glib.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* What an import may take: a fixed part, and more for each megabyte. Draco packs a million
 * triangles into one. */
#define SECONDS 4
#define SECONDS_PER_MEGABYTE 4
#define MEGABYTES 1500
#define MEGABYTES_PER_MEGABYTE 600
#define WAITING 20 /* times its share of the processor, for a slow disk or a busy machine */

static guint64
file_size(const char *path)
{
  struct stat status;

  return stat(path, &status) == 0 ? status.st_size : 0;
}

/* A .gltf file keeps its geometry in .bin files beside it. */
static guint64
input_size(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(GDir) dir = strcasestr(path, ".gltf") ? g_dir_open(folder, 0, NULL) : NULL;
  guint64 largest = 0;

  for (const char *name; dir && (name = g_dir_read_name(dir));)
    if (strcasestr(name, ".bin")) {
      g_autofree char *buffer = g_build_filename(folder, name, NULL);

      largest = MAX(largest, file_size(buffer));
    }
  return file_size(path) + largest;
}

static void
lower_limit(int resource, rlim_t value)
{
  struct rlimit limit;

  if (getrlimit(resource, &limit) == 0) {
    limit.rlim_cur = MIN(limit.rlim_cur, value);
    setrlimit(resource, &limit);
  }
}

static void
set_limits(const char *path)
{
  double megabytes = input_size(path) / 1e6;
  guint seconds = SECONDS + SECONDS_PER_MEGABYTE * megabytes;

  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_CPU, seconds);
  alarm(WAITING * seconds);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) /* which reserve terabytes */
  lower_limit(RLIMIT_AS, MIN(1e6 * (MEGABYTES + MEGABYTES_PER_MEGABYTE * megabytes),
                             0.75 * sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
#endif
}

/* Takes `data`. */
static GVariant *
take_array(const char *type, gpointer data, gsize size)
{
  return g_variant_new_from_data(G_VARIANT_TYPE(type), data, size, TRUE, g_free, data);
}

static GVariant *
describe_part(const struct aiMesh *mesh, const OstAffine *affine)
{
  gsize n = mesh->mNumVertices, n_triangles = 0;
  gsize n_colours = mesh->mColors[0] ? n : 0, n_uvs = mesh->mTextureCoords[0] ? n : 0;
  double *points = g_new(double, 3 * n), *colours = g_new(double, 3 * n_colours);
  float *uvs = g_new(float, 2 * n_uvs);
  guint32 *triangles = g_new(guint32, 3 * (gsize)mesh->mNumFaces);
  gboolean mirrors = ost_affine_mirrors(affine);

  for (gsize i = 0; i < n; i++) {
    struct aiVector3D p = mesh->mVertices[i];

    ost_affine_apply(affine, (double[]){p.x, p.y, p.z}, points + 3 * i);
  }
  for (gsize i = 0; i < n_colours; i++) {
    struct aiColor4D c = mesh->mColors[0][i];

    memcpy(colours + 3 * i, (double[]){c.r, c.g, c.b}, sizeof(double[3]));
  }
  for (gsize i = 0; i < n_uvs; i++)
    memcpy(uvs + 2 * i, &mesh->mTextureCoords[0][i], sizeof(float[2]));
  for (guint f = 0; f < mesh->mNumFaces; f++) {
    const guint *v = mesh->mFaces[f].mIndices;

    if (mesh->mFaces[f].mNumIndices == 3)
      memcpy(triangles + 3 * n_triangles++, (guint32[]){v[0], v[1 + mirrors], v[2 - mirrors]},
             sizeof(guint32[3]));
  }
  return g_variant_new("(@ad@ad@ay@aui)", take_array("ad", points, n * sizeof(double[3])),
                       take_array("ad", colours, n_colours * sizeof(double[3])),
                       take_array("ay", uvs, n_uvs * sizeof(float[2])),
                       take_array("au", triangles, n_triangles * sizeof(guint32[3])),
                       (gint32)mesh->mMaterialIndex);
}

typedef struct {
  const struct aiScene *scene;
  GVariantBuilder *parts; /* NULL while only counting */
  guint64 n_nodes, n_vertices, n_faces;
} Walk;

/* FALSE past the limits. */
static gboolean
walk_node(Walk *walk, const struct aiNode *node, OstAffine outer, guint depth)
{
  const struct aiMatrix4x4 *m = &node->mTransformation;
  OstAffine affine = ost_affine_mul(outer, (OstAffine){{{m->a1, m->a2, m->a3, m->a4},
                                                        {m->b1, m->b2, m->b3, m->b4},
                                                        {m->c1, m->c2, m->c3, m->c4}}});

  for (guint i = 0; i < node->mNumMeshes; i++) {
    const struct aiMesh *mesh = walk->scene->mMeshes[node->mMeshes[i]];

    walk->n_vertices += mesh->mNumVertices;
    walk->n_faces += mesh->mNumFaces;
    if (walk->parts)
      g_variant_builder_add_value(walk->parts, describe_part(mesh, &affine));
  }
  gboolean ok = depth < OST_MAX_NESTING && ++walk->n_nodes <= OST_MAX_NODES &&
                walk->n_vertices <= OST_MAX_VERTICES && walk->n_faces <= OST_MAX_TRIANGLES;

  for (guint i = 0; ok && i < node->mNumChildren; i++)
    ok = walk_node(walk, node->mChildren[i], affine, depth + 1);
  return ok;
}

/* An embedded image is called "*3", or by the name of the file that it came from. */
static const struct aiTexture *
find_embedded(const struct aiScene *scene, const char *name)
{
  for (guint i = 0; *name && i < scene->mNumTextures; i++)
    if (scene->mTextures[i]->mHeight == 0 && /* still encoded */
        (*name == '*' ? g_ascii_strtoull(name + 1, NULL, 10) == i
                      : g_str_equal(scene->mTextures[i]->mFilename.data, name)))
      return scene->mTextures[i];
  return NULL;
}

static GVariant *
describe_texture(const struct aiScene *scene, const struct aiMaterial *material)
{
  struct aiString name = {};

  aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, NULL, NULL, NULL, NULL,
                       NULL);
  const struct aiTexture *image = find_embedded(scene, name.data);

  return g_variant_new("(^ay@ay)", name.data,
                       g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, image ? image->pcData : NULL,
                                                 image ? image->mWidth : 0, 1));
}

/* NULL past the limits. */
static GVariant *
describe_scene(const struct aiScene *scene, const char *path)
{
  double metres = ost_scene_take_unit(scene, path);
  GVariantBuilder parts, textures;

  if (!walk_node(&(Walk){scene}, scene->mRootNode, OST_AFFINE_IDENTITY, 0))
    return NULL;
  g_variant_builder_init(&parts, G_VARIANT_TYPE("a" OST_IMPORTER_PART));
  walk_node(&(Walk){scene, &parts}, scene->mRootNode, OST_AFFINE_IDENTITY, 0);
  g_variant_builder_init(&textures, G_VARIANT_TYPE("a" OST_IMPORTER_TEXTURE));
  for (guint i = 0; i < scene->mNumMaterials; i++)
    g_variant_builder_add_value(&textures, describe_texture(scene, scene->mMaterials[i]));
  return g_variant_new(OST_IMPORTER_SCENE, metres, &parts, &textures);
}

/* It leaves by _exit(), since assimp leaks after an error and a leak checker would say so. */
int
main(int argc, char **argv)
{
  int copy = dup(STDOUT_FILENO);
  FILE *out = copy >= 0 ? fdopen(copy, "wb") : NULL;

  if (argc != 2 || !out)
    _exit(2);
  dup2(STDERR_FILENO, STDOUT_FILENO); /* some of assimp's parsers print */
  set_limits(argv[1]);
  const struct aiScene *scene =
      aiImportFile(argv[1], aiProcess_Triangulate | aiProcess_ValidateDataStructure);

  if (!scene || !scene->mRootNode) {
    fputs(aiGetErrorString(), out);
    fclose(out);
    _exit(OST_IMPORTER_BAD_INPUT);
  }
  GVariant *result = describe_scene(scene, argv[1]);

  if (!result)
    _exit(OST_IMPORTER_TOO_LARGE);
  aiReleaseImport(scene);
  _exit(fwrite(g_variant_get_data(result), g_variant_get_size(result), 1, out) == 1 &&
                fclose(out) == 0
            ? 0
            : OST_IMPORTER_BAD_INPUT);
}
