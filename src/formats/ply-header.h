/* The header of a PLY file: what its elements hold, and what each property means to us. */
#pragma once

#include "formats/builder.h"

/* The comment by which the writer says how many of the last faces are caps. */
#define OST_PLY_CAPS "ostrakon_caps"

typedef enum {
  OST_PLY_INT8,
  OST_PLY_UINT8,
  OST_PLY_INT16,
  OST_PLY_UINT16,
  OST_PLY_INT32,
  OST_PLY_UINT32,
  OST_PLY_INT64,
  OST_PLY_UINT64,
  OST_PLY_FLOAT,
  OST_PLY_DOUBLE,
} OstPlyType;

static inline guint
ost_ply_type_size(OstPlyType type)
{
  return (const guint8[]){1, 1, 2, 2, 4, 4, 8, 8, 4, 8}[type];
}

typedef enum {
  OST_PLY_IGNORED,
  OST_PLY_X, /* and y, z */
  OST_PLY_NX = OST_PLY_X + 3,
  OST_PLY_RED = OST_PLY_NX + 3,
  OST_PLY_U = OST_PLY_RED + 3,
  OST_PLY_TEXTURE = OST_PLY_U + 2,
  OST_PLY_CORNERS, /* these two are lists */
  OST_PLY_CORNER_UVS,
  OST_PLY_N_ROLES,
} OstPlyRole;

typedef struct {
  OstPlyRole role;
  OstPlyType type, count_type;
  gboolean is_list;
} OstPlyProperty;

typedef struct {
  enum {
    OST_PLY_OTHER,
    OST_PLY_VERTICES,
    OST_PLY_FACES,
    OST_PLY_STRIPS
  } kind;
  guint64 count;
  guint first, n_properties; /* among the header's properties */
  guint roles;               /* a bit for each that it has */
} OstPlyElement;

typedef struct {
  enum {
    OST_PLY_UNSTATED,
    OST_PLY_TEXT,
    OST_PLY_NATIVE,
    OST_PLY_SWAPPED
  } encoding;
  GArray *elements, *properties;
  gint32 textures[OST_MAX_TEXTURES]; /* the builder's number for each TextureFile comment */
  guint n_textures;
  const char *body;
} OstPlyHeader;

/* Fills a header of zeros, and gives the builder the unit, caps, textures and range of colours. */
gboolean ost_ply_header_read(OstPlyHeader *header, OstBuilder *builder, GError **error);

void ost_ply_header_clear(OstPlyHeader *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OstPlyHeader, ost_ply_header_clear)
