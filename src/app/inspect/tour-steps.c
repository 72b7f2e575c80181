#include "app/inspect/tour-steps.h"

#include "app/inspect/pictures.h"
#include "base/i18n.h"

static const OstTourStep steps[] = {
    {OST_NEEDS_NOTHING, N_("A Vessel"),
     N_("A scan is thousands of triangles, in any position. To be found again from a piece, it "
        "needs a short description. Drag to turn it."),
     ost_scene_vessel},
    {OST_NEEDS_PANORAMAS, N_("A Cylinder Around It"),
     N_("Rays go out from the axis, all the way round and at every height. Each notes how far away "
        "it last meets the surface."),
     ost_scene_projection},
    {OST_NEEDS_PANORAMAS, N_("Panoramas"),
     N_("Unrolled, the cylinder is an image: light where the surface is far from the axis. Each "
        "axis gives one panorama."),
     NULL, ost_picture_all_views},
    {OST_NEEDS_FLAT_VIEWS, N_("A Screen Before It"),
     N_("Parallel rays go from a screen to the vessel. Each notes how soon it meets the surface."),
     ost_scene_projection},
    {OST_NEEDS_FLAT_VIEWS, N_("Depth Views"),
     N_("The screen is an image: light where the surface is near. Nobody knows which way a query "
        "will lie, so views are taken from all around."),
     NULL, ost_picture_all_views},
    {OST_NEEDS_NOTHING, N_("Keypoints"),
     N_("The image is looked at in many small patches, such as the one in the frame. A fragment "
        "lacks most of the image, but it still has some of the patches."),
     NULL, ost_picture_keypoints},
    {OST_NEEDS_RINGS, N_("A Patch Becomes Numbers"),
     N_("SIFT notes how steeply the depth rises in 8 directions, in each of 16 cells. The rings "
        "add "
        "the mean depth around the keypoint."),
     NULL, ost_picture_descriptor},
    {OST_NEEDS_NO_RINGS, N_("A Patch Becomes Numbers"),
     N_("SIFT notes how steeply the depth rises in 8 directions, in each of 16 cells: 128 "
        "numbers."),
     NULL, ost_picture_descriptor},
    {OST_NEEDS_SHARED_CODEBOOK, N_("Codewords"),
     N_("Patches from a sample of the collection are sorted into groups of like ones. Each group "
        "is "
        "a codeword, with a colour of its own. These are the commonest."),
     NULL, ost_picture_common_words},
    {OST_NEEDS_OWN_CODEBOOK, N_("Codewords"),
     N_("This vessel’s own patches are sorted into groups of like ones. Each group is a codeword, "
        "with a colour of its own. These are the commonest."),
     NULL, ost_picture_common_words},
    {OST_NEEDS_NOTHING, N_("A Bag of Words"),
     N_("Every keypoint counts for its nearest codeword. Where it lay is forgotten: only the "
        "counts are kept."),
     NULL, ost_picture_histogram},
    {OST_NEEDS_QUERY, N_("A Fragment"),
     N_("Now only this piece is at hand. Which vessel is it from, or like?"), ost_scene_query},
    {OST_NEEDS_QUERY, N_("The Fragment’s Words"),
     N_("The fragment, too, becomes a depth image. Its keypoints are named with the same "
        "codewords, "
        "and counted."),
     NULL, ost_picture_winning_query},
    {OST_NEEDS_QUERY, N_("Comparing Histograms"),
     N_("Grey is what fragment and vessel share. The less colour is left, the smaller the distance "
        "between them."),
     NULL, ost_picture_histograms},
    {OST_NEEDS_PROFILES, N_("Another Way: the Profile"),
     N_("Words forget that a pot is round. Seen about its axis, a vessel is one curve and a "
        "fragment "
        "a part of one, which can be slid along until it fits."),
     NULL, ost_picture_profiles},
    {OST_NEEDS_PROFILES, N_("Seating the Fragment"),
     N_("The fragment is then turned about the axis and settled on the real surface. The gap that "
        "remains tells how well it fits."),
     ost_scene_seat},
    {OST_NEEDS_QUERY, N_("The Ranking"),
     N_("Every vessel is compared in this way, and the closest come first. Choose one to take the "
        "tour with it.")},
};

static gboolean
has_rings(const OstFindings *findings)
{
  const OstViewEvidence *view;

  for (guint i = 0; (view = ost_findings_view(findings, FALSE, i)); i++)
    if (view->n_keypoints > 0)
      return view->keypoints[0].n_rings > 0;
  return FALSE;
}

GPtrArray *
ost_tour_steps(const OstFindings *findings)
{
  const OstViewEvidence *view = ost_findings_view(findings, FALSE, 0);
  gboolean shared = findings->searcher->index.method->count_words != NULL;
  const gboolean met[] = {
      [OST_NEEDS_NOTHING] = TRUE,
      [OST_NEEDS_PANORAMAS] = view && view->image->projection.kind == OST_PROJECTION_CYLINDER,
      [OST_NEEDS_FLAT_VIEWS] = view && view->image->projection.kind == OST_PROJECTION_FLAT,
      [OST_NEEDS_RINGS] = has_rings(findings),
      [OST_NEEDS_NO_RINGS] = !has_rings(findings),
      [OST_NEEDS_SHARED_CODEBOOK] = shared,
      [OST_NEEDS_OWN_CODEBOOK] = !shared,
      [OST_NEEDS_QUERY] = findings->results != NULL,
      [OST_NEEDS_PROFILES] = findings->seat && findings->profiles[0],
  };
  GPtrArray *taken = g_ptr_array_new();

  for (guint i = 0; i < G_N_ELEMENTS(steps); i++)
    if (met[steps[i].need])
      g_ptr_array_add(taken, (gpointer)&steps[i]);
  return taken;
}
