/* Puts the newest question to one method in the background, as soon as its index is ready, and
 * again whenever that index changes. Its signal "changed" says that any of the state has. */
#pragma once

#include "app/workspace.h"

#define OST_TYPE_INQUIRY (ost_inquiry_get_type())
G_DECLARE_FINAL_TYPE(OstInquiry, ost_inquiry, OST, INQUIRY, GObject)

typedef struct {
  /* On another thread. */
  gpointer (*answer)(const OstSearcher *searcher, const OstQuestion *question,
                     const OstProgress *progress, GError **error);
  GDestroyNotify free;
} OstAnswerType;

typedef struct {
  const OstMethod *method;
  OstQuestion *question; /* the one that was answered */
  gpointer answer;       /* NULL if there is none; then `failure` may say why */
  char *failure;
  gboolean indexing; /* there is no answer because the index is not ready */
  gboolean outdated; /* the answer is about another subject, method or search */
  gboolean busy;     /* a newer answer is on its way */
} OstInquiryState;

OstInquiry *ost_inquiry_new(OstWorkspace *workspace, const OstAnswerType *type);
const OstInquiryState *ost_inquiry_get_state(OstInquiry *self);

/* A question that `follows` is the last one moved a little, whose answer is still worth showing.
 * NULL only makes the answer outdated. */
void ost_inquiry_ask(OstInquiry *self, const OstMethod *method, const OstQuestion *question,
                     gboolean follows);

/* Drops the question and the answer. */
void ost_inquiry_clear(OstInquiry *self);
