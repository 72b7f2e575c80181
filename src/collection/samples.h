/* The synthetic sample collection, as files. */
#pragma once

#include "base/progress.h"

/* The subfolders of a sample folder: a collection with a subfolder for each form, and loose sherds
 * of some of its vessels. */
#define OST_SAMPLE_VESSELS "Sample Collection"
#define OST_SAMPLE_SHERDS "Sample Sherds"

/* Where the samples are kept, under $XDG_DATA_HOME/ostrakon. */
char *ost_samples_get_folder(void);

/* Writes the sample files that `folder` lacks, so it is quick when all are there. */
gboolean ost_samples_write(const char *folder, const OstProgress *progress, GError **error);
