/* The form of a whole vessel, as a specialist would see it: outline, proportion and handles. */
#pragma once

#include "methods/fit/body.h"

#define OST_FORM_SIZE 160

/* Twice, since which end is up is not known. */
typedef struct {
  guint8 features[2][OST_FORM_SIZE];
} OstFitForm;

void ost_fit_form_init(OstFitForm *form, OstFitBody body);

/* The distance of each of n forms from one. Unrelated vessels are about 3 apart. */
void ost_fit_form_compare(const OstFitForm *form, const OstFitForm *others, guint n,
                          float *distances);
