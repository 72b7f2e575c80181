/* A folder of models as it was at one moment. A collection never changes once it is open, and any
 * thread may use it. After a change to the files, the catalogue or the records, open it again: that
 * reads only the files that changed. The folder is never written to. */
#pragma once

#include "collection/vessel.h"
#include "methods/method.h"

/* A file or folder that could not be used. */
typedef struct {
  char *path;
  char *reason; /* translated; names the file and the cause */
} OstSkipped;

typedef struct {
  char *folder;         /* as it was given */
  GPtrArray *vessels;   /* of OstVessel, by path */
  GPtrArray *skipped;   /* of OstSkipped, by path */
  GStrv classes;        /* those in use, sorted; may be empty */
  GStrv columns;        /* the catalogue's; may be empty */
  char *catalogue;      /* the path of the catalogue in use, or NULL */
  GStrv notices;        /* translated: rows that match no file, why a table was not used */
  char *cla;            /* the path of the Princeton .cla file that gave the classes, or NULL */
  GPtrArray *cla_order; /* with it, the vessel of each id that it lists; NULL for a missing one */
  GStrv folders;        /* every folder that was searched */
  char *place;          /* the folder's absolute path */
  OstKey content;       /* of all its vessels together */
  OstUnit unit;         /* that the user gave to the whole collection; unknown if none */
  guint n_read;         /* how many files were new or changed, and had to be read */
  gboolean outdated;    /* the folder changed while it was being read */
} OstCollection;

/* Called from any worker thread, possibly from several at once; take a reference to keep `vessel`.
 * The finished collection's vessel of the same path replaces it, and has the user's corrections. */
typedef void (*OstVesselFunc)(OstVessel *vessel, gpointer data);

/* Everything here may be left zero. */
typedef struct {
  const char *catalogue; /* a CSV file, instead of the one in the records or beside the scans */
  OstRecords *records;   /* gives corrected classes, units and stances */
  OstUnit unit;          /* of every file, whatever the files and the records say */

  /* The method that will be asked for next. New files are then described while they are in memory,
   * unless the method has first to be trained. `params` is NULL for its defaults. */
  const OstMethod *method;
  const OstParams *params;

  OstVesselFunc found; /* told of each vessel as soon as it is known */
  gpointer found_data;

  gboolean sherds; /* the folder is a tray */
} OstOpenOptions;

/* Searches `folder` and all below it for models. Fails if the folder or a chosen catalogue cannot
 * be read, or when cancelled; an empty folder is an empty collection. `options` may be NULL. */
OstCollection *ost_collection_open(const char *folder, const OstOpenOptions *options,
                                   const OstProgress *progress, GError **error);

OstCollection *ost_collection_ref(const OstCollection *collection);
void ost_collection_unref(OstCollection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstCollection, ost_collection_unref)

static inline OstVessel *
ost_collection_vessel(const OstCollection *collection, guint i)
{
  return collection->vessels->pdata[i];
}

/* The vessel with this path below the folder, or NULL. */
OstVessel *ost_collection_find(const OstCollection *collection, const char *relative);

/* The vessel with this absolute path, or NULL, as also for NULL. It looks at every vessel. */
OstVessel *ost_collection_find_place(const OstCollection *collection, const char *place);

/* The column that every collection has, beside the catalogue's. */
#define OST_CLASS_COLUMN "class"

/* A vessel's value in a column, named in any case; "" if it has none, NULL for no such column. */
const char *ost_collection_get_field(const OstCollection *collection, const OstVessel *vessel,
                                     const char *column);

/* The different values in a column, sorted, without the empty one. */
GStrv ost_collection_list_values(const OstCollection *collection, const char *column);

/* Which vessels meet conditions of the form COLUMN=VALUE (a list ended by NULL, or NULL). Case does
 * not matter. A vessel must meet one of the conditions on each column that is named. Clears
 * allowed[i] for each of the n `vessels` that does not. A wrong condition is an OST_ERROR_USAGE. */
gboolean ost_collection_filter(const OstCollection *collection, const char *const *conditions,
                               OstVessel *const *vessels, guint n, gboolean *allowed,
                               GError **error);
