/* The readers that the table of formats lists. See OstFormat. */
#pragma once

#include "formats/formats.h"

OstMesh *ost_obj_read(const OstSource *source, GError **error);
OstMesh *ost_ply_read(const OstSource *source, GError **error);
OstMesh *ost_off_read(const OstSource *source, GError **error);
OstMesh *ost_stl_read(const OstSource *source, GError **error);
OstMesh *ost_xyz_read(const OstSource *source, GError **error);
OstMesh *ost_vrml_read(const OstSource *source, GError **error);
OstMesh *ost_depth_image_read(const OstSource *source, GError **error);

/* Whatever assimp reads, through the importer program. */
OstMesh *ost_import_read(const OstSource *source, GError **error);
