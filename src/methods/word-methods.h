/* The methods that count visual words. Each has a file of its name here, and a page in docs/. */
#pragma once

#include "methods/method.h"

extern const OstMethod ost_panorama_method;
extern const OstMethod ost_panorama_unrolled_method;
extern const OstMethod ost_bf_sift_method;
extern const OstMethod ost_bf_dsift_method;
extern const OstMethod ost_bf_sift_local_method;
