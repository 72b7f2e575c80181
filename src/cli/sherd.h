/* What the commands on one sherd share: the arguments COLLECTION SHERD, and its stance. */
#pragma once

#include "cli/cli.h"

typedef struct {
  OstSearcher *searcher;
  OstVessel *sherd;
  OstResults *results; /* its first match */
} OstCliSherd;

gboolean ost_cli_open_sherd(OstCli *cli, OstCliSherd *opened, GError **error);
void ost_cli_sherd_clear(OstCliSherd *opened);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OstCliSherd, ost_cli_sherd_clear)

/* The vessel of the collection at `path`, which may also be relative to its folder. If `path` is
 * NULL, the vessel that the sherd goes with by `record`. */
OstVessel *ost_cli_choose_vessel(const OstCliSherd *opened, const char *path,
                                 const OstRecord *record, GError **error);

/* Measures a mesh of `subject` in the stance that --rim (unless NULL) and --flip give it. */
OstMeasures *ost_cli_measure(const OstVessel *subject, const OstMesh *mesh, const char *rim,
                             gboolean flip, GError **error);
