/* Parameters, declared once with range, default and description for the command line, the window
 * and the cache key. */
#pragma once

#include <glib.h>

#define OST_MAX_PARAMS 24

typedef struct {
  const char *name;        /* NULL ends a list */
  const char *description; /* marked with N_() */
  double low, high, standard;
  gboolean whole; /* only whole numbers; from 0 to 1 it is a switch */
} OstParamSpec;

/* Values in the order of their specs, so that an enum beside the list can index them. */
typedef struct {
  const OstParamSpec *specs;
  double values[OST_MAX_PARAMS];
} OstParams;

OstParams ost_params_default(const OstParamSpec *specs);

/* The position of the parameter with this name, or -1. */
int ost_params_find(const OstParams *params, const char *name);

/* Applies "name=value". OST_ERROR_USAGE names what is allowed. */
gboolean ost_params_assign(OstParams *params, const char *assignment, GError **error);

/* "name=value,name=value", the same in every locale. */
char *ost_params_to_string(const OstParams *params);
