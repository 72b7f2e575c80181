/* How the records bear on vessels that are being opened. For use within collection/ only. */
#pragma once

#include "collection/records.h"

/* Finds the records of the collection's folder and files, wherever they have moved. Gives the
 * vessels the units recorded for their folders, and the collection its own. `catalogue` is set to
 * the path of the recorded catalogue, if there is one. */
gboolean ost_records_recall_folder(OstRecords *records, OstCollection *collection, char **catalogue,
                                   GError **error);

/* Gives the collection's vessels their corrected classes, units and stances. */
gboolean ost_records_correct(OstRecords *records, OstCollection *collection, GError **error);

/* Both of those for a vessel that is in no collection. */
gboolean ost_records_correct_alone(OstRecords *records, OstVessel *vessel, GError **error);
