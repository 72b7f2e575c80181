/* `fit`: seats the fragment on every vessel, and ranks by how well it sits. See docs/fit.md. */
#pragma once

#include "methods/method.h"

extern const OstMethod ost_fit_method;
