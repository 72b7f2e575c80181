/* Reading model files. Every format is one row of one table. */
#pragma once

#include "base/progress.h"
#include "mesh/mesh.h"

/* Part of every cache key: raise it when some file's working mesh changes. */
#define OST_READER_VERSION 1

/* All zeros, or a NULL pointer, gives the defaults. */
typedef struct {
  gboolean textures;        /* load texture images too; the shape is the same either way */
  double pixel_size;        /* of a depth image: the width of a pixel, and */
  double depth_step;        /* the depth of one grey level, both in millimetres and both required */
  gboolean *names_textures; /* if given, set to TRUE when loading textures could find any */
  GString *sought; /* if given, gets the arguments of each ost_find_companion(), ended by NULs */
} OstReadOptions;

/* The start of a large file, which has been parsed and given back to the system. */
typedef struct {
  gsize size;
  guint n_lines;
} OstSpent;

/* A whole file in memory, as a reader gets it. */
typedef struct {
  const char *path;
  const char *data; /* followed by a NUL */
  gsize size;
  OstReadOptions options;
  const OstProgress *progress;
  OstSpent *spent; /* NULL if the data must stay whole; see ost_source_pass() */
} OstSource;

typedef struct {
  const char *suffix; /* in lower case, with its dot */
  const char *mime_type;
  /* Its errors give the cause alone: the caller names the file. It sets the mesh's unit only if
   * the file states one. */
  OstMesh *(*read)(const OstSource *source, GError **error);
  /* Whether a file met in a folder is a model, where the suffix does not say. NULL: always. */
  gboolean (*is_model)(const char *path);
  gboolean by_path; /* the reader opens the file itself, and gets no data */
  /* Adds the paths of the other files that give the model its shape. NULL: there are never any. */
  void (*list_parts)(const char *path, GPtrArray *parts);
} OstFormat;

/* The table, which ends with a row whose suffix is NULL. */
extern const OstFormat ost_formats[];

/* The row for a file's name, in any case, or NULL. */
const OstFormat *ost_format_for_path(const char *path);

/* Whether a file met in a folder is a model. Images, tables and drawings that are no profile are
 * not, though ost_mesh_read() takes a depth image that is named to it. */
gboolean ost_file_is_model(const char *path);

/* The file as it is, less any point that is not finite; never empty. The unit is the file's own,
 * or else assumed. Errors name the file. */
OstMesh *ost_mesh_read(const char *path, const OstReadOptions *options, const OstProgress *progress,
                       GError **error);
