/* The synthetic samples, as files: a collection in the subfolder OST_SAMPLE_VESSELS, and loose
 * sherds in OST_SAMPLE_SHERDS. */
#pragma once

#include "base/progress.h"
#include "synthetic/synthetic.h"

/* Where the samples are kept, under $XDG_DATA_HOME/ostrakon. */
char *ost_samples_get_folder(void);

/* Writes the sample files that `folder` lacks, so it is quick when all are there. */
gboolean ost_samples_write(const char *folder, const OstProgress *progress, GError **error);
