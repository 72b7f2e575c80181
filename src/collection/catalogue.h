/* A collection's catalogue: a CSV table, joined to model files by file name or inventory number.
 * It is not changed once joined, so any thread may read it. All its text is UTF-8. */
#pragma once

#include <glib.h>

typedef struct OstCatalogue OstCatalogue;

/* The columns that have a meaning of their own, known by their headings. */
typedef enum {
  OST_CATALOGUE_NAME,
  OST_CATALOGUE_CLASS,
  OST_CATALOGUE_INVENTORY,
  OST_CATALOGUE_UNIT, /* of the scan; see ost_unit_parse() */
} OstCatalogueField;

/* Reads a table and joins it to `models`, the paths of the collection's files relative to its
 * folder. Models are then known by their position in that list. It is an error if no row matches.
 */
OstCatalogue *ost_catalogue_load(const char *path, const char *const *models, guint n_models,
                                 GError **error);

/* Loads the table directly in `folder` that matches most models. NULL without an error if there
 * is none; with one, for the user to see, if a table that may be the catalogue cannot be read. */
OstCatalogue *ost_catalogue_find(const char *folder, const char *const *models, guint n_models,
                                 GError **error);

void ost_catalogue_free(OstCatalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstCatalogue, ost_catalogue_free)

const char *ost_catalogue_path(const OstCatalogue *catalogue);

/* The headings, ending with NULL. A column is known by its position among them. */
const char *const *ost_catalogue_columns(const OstCatalogue *catalogue);

/* A model's cell, or NULL if it is empty or the model has no row. `catalogue` may be NULL. */
const char *ost_catalogue_cell(const OstCatalogue *catalogue, guint model, guint column);
const char *ost_catalogue_field(const OstCatalogue *catalogue, guint model,
                                OstCatalogueField field);

/* A sentence for each row that matched no model, or only models that have a row; ends with NULL. */
const char *const *ost_catalogue_unmatched(const OstCatalogue *catalogue);
