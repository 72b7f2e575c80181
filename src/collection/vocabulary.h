/* How a collection uses a method's codewords: how often, in which vessels and classes, and what
 * each looks like. A vocabulary never changes once it is made. */
#pragma once

#include "collection/searcher.h"
#include "features/patch.h"

#define OST_WORD_USERS 6
#define OST_WORD_PATCHES 8

/* A member of the index, or a class of the collection, by its position. */
typedef struct {
  guint which;
  float share; /* of its keypoints that are this word */
} OstWordUser;

/* Those that use a word most, in falling order. */
typedef struct {
  guint n;
  OstWordUser users[OST_WORD_USERS];
} OstWordUsers;

typedef struct {
  float share; /* of all keypoints, every vessel counting alike */
  OstWordUsers members, classes;
  guint n_patches;
  OstPatch patches[OST_WORD_PATCHES]; /* nearest to the codeword first */
  float errors[OST_WORD_PATCHES];
} OstWord;

typedef struct {
  guint n_words;
  OstWord words[];
} OstVocabulary;

/* Counts the words of every member, and cuts patches from a few dozen of them, chosen so that every
 * word in use has some. Where each member has a codebook of its own, the vocabulary is that of
 * `vessel` alone, with no users. Free with g_free(). */
OstVocabulary *ost_vocabulary_new(const OstSearcher *searcher, const OstVessel *vessel,
                                  const OstProgress *progress, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstVocabulary, g_free)

/* The words by falling share. Free with g_free(). */
guint *ost_vocabulary_order(const OstVocabulary *vocabulary);
