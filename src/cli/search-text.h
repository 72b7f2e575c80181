/* The results of one query, as text. */
#pragma once

#include "cli/cli.h"

#define OST_CLI_RESULTS_HEADER "query,rank,model,distance,class,verdict,scale,residual,share\n"

/* The first `most` hits: CSV rows, a JSON object, or a title line and then rows for
 * ost_cli_print_table(). */
char *ost_cli_format_results(OstCliFormat format, const OstVessel *query, const OstResults *results,
                             guint most);
