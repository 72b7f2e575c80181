/* The Princeton Shape Benchmark's classification files. */
#pragma once

#include <glib.h>

typedef struct {
  GPtrArray *models;  /* in the file's order, each named as its file is: "m12" for the id 12 */
  GPtrArray *classes; /* the class of each */
} OstCla;

OstCla *ost_cla_read(const char *path, GError **error);
void ost_cla_free(OstCla *cla);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstCla, ost_cla_free)

/* The name by which a .cla file would list the model at this path. */
char *ost_cla_name_model(const char *path);
