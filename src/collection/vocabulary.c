#include "collection/vocabulary.h"

#include "base/i18n.h"
#include "base/sort.h"

/* Patches are cut from this many vessels spread over the collection, and then, for words that are
 * still without, from the vessels that use them most. */
#define SPREAD_VESSELS 12
#define MOST_VESSELS 48

static OstVocabulary *
vocabulary_new(guint n_words)
{
  OstVocabulary *vocabulary = g_malloc0(sizeof(OstVocabulary) + n_words * sizeof(OstWord));

  vocabulary->n_words = n_words;
  return vocabulary;
}

static void
offer_user(OstWordUsers *list, OstWordUser user)
{
  guint i = list->n;

  if (!(user.share > 0))
    return;
  for (; i > 0 && list->users[i - 1].share < user.share; i--)
    if (i < OST_WORD_USERS)
      list->users[i] = list->users[i - 1];
  if (i < OST_WORD_USERS)
    list->users[i] = user;
  list->n = MIN(list->n + 1, OST_WORD_USERS);
}

static void
offer_patch(OstWord *word, const OstDepthImage *image, const OstKeypoint *keypoint)
{
  guint i = word->n_patches;

  for (; i > 0 && word->errors[i - 1] > keypoint->error; i--)
    if (i < OST_WORD_PATCHES) {
      word->patches[i] = word->patches[i - 1];
      word->errors[i] = word->errors[i - 1];
    }
  if (i < OST_WORD_PATCHES) {
    word->patches[i] = ost_patch_cut(image, keypoint);
    word->errors[i] = keypoint->error;
  }
  word->n_patches = MIN(word->n_patches + 1, OST_WORD_PATCHES);
}

/* Returns the number of keypoints, and adds each word's to `counts` unless that is NULL. */
static guint
cut_patches(OstVocabulary *vocabulary, const GPtrArray *evidence, guint *counts)
{
  const OstEvidence *piece;
  guint total = 0;

  for (guint v = 0; (piece = ost_evidence_nth(evidence, OST_EVIDENCE_VIEW, FALSE, v)); v++)
    for (guint k = 0; k < piece->view.n_keypoints; k++, total++) {
      const OstKeypoint *keypoint = &piece->view.keypoints[k];

      offer_patch(&vocabulary->words[keypoint->word], piece->view.image, keypoint);
      if (counts)
        counts[keypoint->word]++;
    }
  return total;
}

static OstVocabulary *
own_vocabulary(const OstSearcher *searcher, const OstVessel *vessel, GError **error)
{
  g_autoptr(GPtrArray) evidence = ost_searcher_explain_vessel(searcher, vessel, error);

  if (!evidence)
    return NULL;

  const OstEvidence *histogram = ost_evidence_find(evidence, OST_EVIDENCE_HISTOGRAM, FALSE);
  OstVocabulary *vocabulary = vocabulary_new(histogram ? histogram->histogram.n_words : 0);
  g_autofree guint *counts = g_new0(guint, vocabulary->n_words);
  guint total = cut_patches(vocabulary, evidence, counts);

  for (guint w = 0; w < vocabulary->n_words; w++)
    vocabulary->words[w].share = (float)counts[w] / MAX(total, 1);
  return vocabulary;
}

/* Each word's share of a member's keypoints. */
static float *
member_shares(const OstIndex *index, guint member, guint *n_words)
{
  float *shares = index->method->count_words(index, member, n_words), total = 0;

  for (guint w = 0; w < *n_words; w++)
    total += shares[w];
  for (guint w = 0; total > 0 && w < *n_words; w++)
    shares[w] /= total;
  return shares;
}

/* Counts the members of one class, or with NULL those that have none. */
static void
count_class(OstVocabulary *vocabulary, const OstSearcher *searcher, const char *name, guint which)
{
  g_autofree float *sums = g_new0(float, vocabulary->n_words);
  guint n = 0, n_words;

  for (guint m = 0; m < searcher->index.n_members; m++) {
    if (g_strcmp0(searcher->members[m]->class_name, name) != 0)
      continue;
    g_autofree float *shares = member_shares(&searcher->index, m, &n_words);

    for (guint w = 0; w < vocabulary->n_words; w++) {
      sums[w] += shares[w];
      offer_user(&vocabulary->words[w].members, (OstWordUser){m, shares[w]});
    }
    n++;
  }
  for (guint w = 0; n > 0 && w < vocabulary->n_words; w++) {
    vocabulary->words[w].share += sums[w] / searcher->index.n_members;
    if (name)
      offer_user(&vocabulary->words[w].classes, (OstWordUser){which, sums[w] / n});
  }
}

/* The member to cut patches from next, or -1 when there are enough. */
static int
next_member(const OstVocabulary *vocabulary, guint n_members, guint turn, const guint8 *visited)
{
  guint n_spread = MIN(SPREAD_VESSELS, n_members);
  const OstWord *wanting = NULL;

  if (turn < n_spread)
    return turn * n_members / n_spread;
  for (guint w = 0; w < vocabulary->n_words; w++) {
    const OstWord *word = &vocabulary->words[w];

    if (word->n_patches < OST_WORD_PATCHES && word->members.n > 0 &&
        !visited[word->members.users[0].which] &&
        (!wanting || word->n_patches < wanting->n_patches))
      wanting = word;
  }
  return wanting && turn < MOST_VESSELS ? (int)wanting->members.users[0].which : -1;
}

OstVocabulary *
ost_vocabulary_new(const OstSearcher *searcher, const OstVessel *vessel,
                   const OstProgress *progress, GError **error)
{
  const OstIndex *index = &searcher->index;
  GStrv classes = searcher->collection->classes;
  guint n_words = 0, n_classes = g_strv_length(classes);

  if (!index->method->count_words)
    return own_vocabulary(searcher, vessel, error);
  if (index->n_members > 0)
    g_free(index->method->count_words(index, 0, &n_words));

  g_autoptr(OstVocabulary) vocabulary = vocabulary_new(n_words);
  g_autofree guint8 *visited = g_new0(guint8, index->n_members);
  int member;

  for (guint c = 0; c <= n_classes; c++)
    count_class(vocabulary, searcher, classes[c], c);
  for (guint turn = 0; (member = next_member(vocabulary, index->n_members, turn, visited)) >= 0;
       turn++) {
    if (ost_progress_cancelled(progress, error))
      return NULL;
    ost_progress_report(progress, _("Finding typical patches"), turn, MOST_VESSELS);

    /* A file that has gone only leaves fewer patches. */
    g_autoptr(GPtrArray) evidence =
        ost_searcher_explain_vessel(searcher, searcher->members[member], NULL);

    visited[member] = TRUE;
    if (evidence)
      cut_patches(vocabulary, evidence, NULL);
  }
  return g_steal_pointer(&vocabulary);
}

guint *
ost_vocabulary_order(const OstVocabulary *vocabulary)
{
  g_autofree float *keys = g_new(float, vocabulary->n_words);

  for (guint w = 0; w < vocabulary->n_words; w++)
    keys[w] = -vocabulary->words[w].share;
  return ost_sort_order(keys, vocabulary->n_words);
}
