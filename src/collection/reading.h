/* How vessels are made and their files read. For use within collection/ only. */
#pragma once

#include "base/progress.h"
#include "collection/vessel.h"

#include <sys/stat.h>

/* Raise it when OstFacts changes. */
#define OST_FACTS_RECIPE "facts 3"

/* A vessel that is named after its file and classed by its subfolder, and has not been read.
 * `status` is NULL for a file that is missing. */
OstVessel *ost_vessel_new(const char *path, const char *relative, const char *place,
                          const struct stat *status);

/* A copy, with the content and facts, of a vessel to which nothing else has been added. */
OstVessel *ost_vessel_copy(const OstVessel *vessel);

/* Whether any change of its shape would alter its signature: it is one file, and has settled. */
gboolean ost_vessel_is_settled(const OstVessel *vessel);

/* Fills in the content key, the facts and the unit. The file is parsed only if its content is new
 * to the cache; `mesh` (unless NULL) is then set to its working mesh. */
gboolean ost_vessel_examine(OstVessel *vessel, OstMesh **mesh, const OstProgress *progress,
                            GError **error);

static inline gboolean
ost_vessel_was_examined(const OstVessel *vessel)
{
  return vessel->facts.n_vertices > 0;
}

/* The working mesh with the file's own unit, on which nothing that the user decides has a bearing.
 * It is not kept in memory. */
OstMesh *ost_vessel_read(const OstVessel *vessel, const OstProgress *progress, GError **error);
