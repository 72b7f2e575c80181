/* Access to the project file. For use within collection/ only; records.h is its face.
 *
 * All SQL runs between ost_project_begin() and ost_project_end(), as one transaction. After a
 * failure the remaining statements do nothing, and ost_project_end() rolls back and reports it. */
#pragma once

#include "collection/records.h"

typedef enum {
  OST_PROJECT_READ,
  OST_PROJECT_LINK,   /* writes what can be worked out again, so a read-only project allows it */
  OST_PROJECT_DECIDE, /* writes the user's work */
} OstProjectAccess;

void ost_project_begin(OstRecords *records, OstProjectAccess access);
gboolean ost_project_end(OstRecords *records, GError **error);

/* Runs one statement, with a string or NULL for each of its parameters. Returns its rows, each a
 * GStrv with "" for NULL. */
[[nodiscard]] GPtrArray *ost_project_select(OstRecords *records, const char *sql, ...);

#define ost_project_run(...) g_ptr_array_unref(ost_project_select(__VA_ARGS__))

/* A file or a folder, as the project knows it. */
typedef struct {
  const char *kind; /* "file" or "folder" */
  char *uri;
  OstKeyText content;
} OstObject;

OstObject ost_object_of_vessel(const OstVessel *vessel);
OstObject ost_object_of_collection(const OstCollection *collection);
void ost_object_clear(OstObject *object);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OstObject, ost_object_clear)

/* Moves the project's objects to those of these n, all of one kind, that they have become. */
void ost_project_link(OstRecords *records, const OstObject *present, guint n);

/* The object's id, which it is given now if it has none. */
char *ost_project_enrol(OstRecords *records, const OstObject *object);

/* Adds a decision on one field of an object; `vessel` is the one that it names, or NULL. */
gboolean ost_project_decide(OstRecords *records, const OstObject *object, const char *field,
                            const char *value, const OstVessel *vessel, GError **error);
