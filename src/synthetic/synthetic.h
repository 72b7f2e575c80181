/* Synthetic vessels and sherds, generated from the descriptions in data/forms.ini. The same
 * arguments always give the same mesh, and any thread may ask. */
#pragma once

#include "mesh/mesh.h"

/* Steps around the axis. A vessel has about 2 sides^2 triangles. */
#define OST_SYNTHETIC_SIDES 96 /* the sample collection's */
#define OST_SYNTHETIC_MIN_SIDES 16

guint ost_synthetic_n_forms(void);

/* The form's class, such as "Amphora". It names a folder, so it is not translated. */
const char *ost_synthetic_form_name(guint form);

/* A closed, walled vessel with vertex colours, in millimetres, standing on z = 0 about the z axis
 * with its handles along x. Handles and legs are closed shells sunk into the wall. Every seed
 * gives another vessel of the form; `sides` changes only how finely it is meshed. */
OstMesh *ost_synthetic_vessel(guint form, guint seed, guint sides);

/* An irregular piece of a standing vessel, in place, with roughly `share` (up to 0.2) of its
 * surface. Its break faces are ordinary triangles, as in a scan: n_caps is 0. */
OstMesh *ost_synthetic_sherd(const OstMesh *vessel, guint seed, float share);

/* The samples: a collection under OST_SAMPLE_VESSELS, and loose sherds of some of its vessels, in
 * arbitrary poses, under OST_SAMPLE_SHERDS. The version rises whenever they change. */
#define OST_SAMPLE_VESSELS "Synthetic vessels"
#define OST_SAMPLE_SHERDS "Synthetic sherds"
#define OST_SAMPLE_VERSION 1

guint ost_synthetic_n_samples(void);

/* A relative path without an extension, such as "Synthetic vessels/Amphora/amphora-03" or
 * "Synthetic sherds/sherd-of-amphora-03". Free with g_free(). */
char *ost_synthetic_sample_path(guint i);
OstMesh *ost_synthetic_sample(guint i);
