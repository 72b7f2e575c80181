/* Finding the model files that a catalogue's cell names. */
#pragma once

#include <glib.h>

/* From the surest kind of match to the least sure. */
typedef enum {
  OST_NAME_PATH,  /* "Jars/HM 107.ply" is that path, or the end of it; or the path is its end */
  OST_NAME_STEM,  /* the same, ignoring case and the suffix */
  OST_NAME_WORDS, /* the same words and numbers as the file's name: "hm-0107" */
  OST_NAME_PART,  /* some of them: "HM 107" for Ark_HM_107_HI.obj */
} OstNameMatch;

typedef struct OstNames OstNames;

/* `models` are paths relative to the collection's folder. */
OstNames *ost_names_new(const char *const *models, guint n_models);
void ost_names_free(OstNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstNames, ost_names_free)

/* The positions (guint) of the models that `text` names in that way, or NULL. */
const GArray *ost_names_find(const OstNames *names, const char *text, OstNameMatch match);

/* Whether the models that were found are one scan, saved in one or more formats. */
gboolean ost_names_are_one(const OstNames *names, const GArray *found);
