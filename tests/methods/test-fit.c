#include "base/parallel.h"
#include "base/random.h"
#include "mesh/remesh.h"
#include "mesh/slice.h"
#include "mesh/weld.h"
#include "methods/fit/body.h"
#include "methods/fit/fit.h"
#include "methods/fit/fragment.h"
#include "support/solids.h"
#include "synthetic/synthetic.h"

#define N_FORMS 6
#define PER_FORM 3
#define N_VESSELS (N_FORMS * PER_FORM)
#define KNOT N_VESSELS /* the member without an axis */
#define N_MEMBERS (N_VESSELS + 1)
#define SIDES 48

static OstMesh *meshes[N_MEMBERS];
static GBytes *descriptions[N_MEMBERS];
static OstUnit units[N_MEMBERS];
static OstIndex collection = {
    .method = &ost_fit_method, .n_members = N_MEMBERS, .descriptions = descriptions};

/* A tube bent through space, of uneven girth. */
static OstMesh *
make_knot(float twist)
{
  float profile[60][2];

  for (guint i = 0; i < G_N_ELEMENTS(profile); i++) {
    profile[i][0] = 14 + 6 * sinf(0.23F * i);
    profile[i][1] = i / 9.0F;
  }
  OstMesh *mesh = test_revolve(profile, G_N_ELEMENTS(profile), 24);

  for (OstVec3 *p = mesh->positions; p < mesh->positions + mesh->n_vertices; p++) {
    float t = p->z, radius = 40 + 9 * t + p->x;

    *p = (OstVec3){radius * cosf(t), radius * sinf(t), p->y + 50 * sinf(twist * t)};
  }
  return mesh;
}

static void
describe_member(guint m, gpointer data)
{
  meshes[m] = m == KNOT ? make_knot(1.6F) : ost_synthetic_vessel(m / PER_FORM, m, SIDES);
  descriptions[m] = ost_fit_method.describe(&collection.params, NULL, meshes[m]);
  units[m] = meshes[m]->unit;
}

static OstRanking *
search(OstQuery query)
{
  query.member_units = units;
  query.n_seated = MAX(query.n_seated, 1);
  return ost_fit_method.rank(&collection, &query, NULL, NULL);
}

static OstMesh *
cut(guint member, float share, gboolean cap, OstRandom *random)
{
  return ost_mesh_slice(meshes[member],
                        ost_slice_plane(meshes[member], ost_random_direction(random), share), cap);
}

/* Moves a piece at random, and forgets its unit. Returns how it was moved. */
static OstPose
scatter(OstMesh *piece, OstRandom *random)
{
  OstPose pose = {ost_random_rotation(random), ost_random_range(random, 0.01F, 5), {7, -3, 11}};

  ost_mesh_transform(piece, &pose);
  piece->unit = (OstUnit){};
  return pose;
}

static void
test_slices_are_seated(void)
{
  OstRandom random = {1};
  guint sure = 0;

  for (guint m = 0; m < N_VESSELS; m += 2) {
    g_autoptr(OstMesh) piece = cut(m, 0.3F, m % 4, &random);
    OstVec3 was = piece->positions[0];
    OstPose moved = scatter(piece, &random);
    g_autoptr(OstRanking) ranking = search((OstQuery){piece});
    const OstSeat *seat = &ranking->matches[0].seat;
    float size = ost_mesh_sphere(meshes[m]).radius;

    g_assert_cmpuint(ranking->n_matches, ==, N_MEMBERS);
    g_assert_cmpuint(ranking->matches[0].member, ==, m);
    sure += ranking->verdict == OST_VERDICT_THIS_VESSEL;
    g_assert_true(ranking->matches[0].seated);
    g_assert_cmpfloat_with_epsilon(seat->pose.scale * moved.scale, 1, 0.01);
    g_assert_cmpfloat(ost_distance(ost_pose_apply(&seat->pose, piece->positions[0]), was), <,
                      0.02 * size);
    g_assert_cmpfloat(seat->residual, <, 0.005 * size);
    g_assert_cmpfloat(seat->share, >, 0.95);
    for (guint i = 1; i < N_MEMBERS; i++)
      g_assert_cmpfloat(ranking->matches[i].distance, >=, ranking->matches[i - 1].distance);
  }
  g_assert_cmpuint(sure, >=, 3 * (N_VESSELS / 2) / 4 + 1);
}

static void
test_sherds(void)
{
  OstRandom random = {2};
  guint found = 0;

  for (guint m = 0; m < N_VESSELS; m += PER_FORM) {
    g_autoptr(OstMesh) sherd = ost_synthetic_sherd(meshes[m], m, 0.1F);

    scatter(sherd, &random);
    g_autoptr(OstRanking) ranking = search((OstQuery){sherd});

    found += ranking->matches[0].member == m;
  }
  g_assert_cmpuint(found, >=, N_FORMS - 1);
}

/* A piece of a hollow ball, radii 1 and 0.93, with its break filled. */
static void
test_faces(void)
{
  float profile[42][2];

  for (guint i = 0; i <= 20; i++) {
    float angle = 0.04F * i;

    profile[i][0] = sinf(angle), profile[i][1] = -cosf(angle);
    profile[41 - i][0] = 0.93F * sinf(angle), profile[41 - i][1] = -0.93F * cosf(angle);
  }
  g_autoptr(OstMesh) sherd = test_revolve(profile, G_N_ELEMENTS(profile), 64);
  g_autofree OstFitFragment *fragment = ost_fit_fragment_new(sherd);
  OstPose back = ost_pose_invert(&fragment->frame);
  guint outside = 0, inside = 0;

  g_assert_cmpfloat_with_epsilon(fragment->thickness * back.scale, 0.07, 0.004);
  for (guint i = 0; i < OST_FIT_MAX_POINTS; i++) {
    outside +=
        ost_length(ost_pose_apply(
            &back, ost_fit_points_get(&fragment->points[OST_READ_OUTER], i).position)) > 0.99F;
    inside +=
        ost_length(ost_pose_apply(
            &back, ost_fit_points_get(&fragment->points[OST_READ_INNER], i).position)) < 0.94F;
  }
  g_assert_cmpuint(MIN(outside, inside), >, 0.98 * OST_FIT_MAX_POINTS);
}

static void
assert_found(OstMesh *piece, guint member, OstRandom *random)
{
  scatter(piece, random);
  g_autoptr(OstRanking) ranking = search((OstQuery){piece});

  g_assert_cmpuint(ranking->matches[0].member, ==, member);
}

static void
test_query_kinds(void)
{
  OstRandom random = {3};
  g_autoptr(OstMesh) capped = cut(4, 0.35F, TRUE, &random), open = cut(7, 0.35F, FALSE, &random);
  g_autoptr(OstMesh) unmarked = ost_mesh_remesh(capped, 4000, &random);
  g_autoptr(OstMesh) cloud = ost_mesh_remesh(open, 8000, &random);
  g_autoptr(OstMesh) whole = ost_mesh_copy(meshes[10]);

  cloud->n_triangles = 0;
  assert_found(unmarked, 4, &random);
  assert_found(cloud, 7, &random);
  assert_found(whole, 10, &random);
  for (guint i = 0; i < 3; i++) {
    g_autoptr(OstMesh) bend = cut(KNOT, 0.4F, FALSE, &random);

    assert_found(bend, KNOT, &random);
  }
}

static void
test_lone_handle(void)
{
  const OstMesh *vessel = meshes[0];
  g_autofree guint8 *keep = g_new0(guint8, vessel->n_triangles);
  guint first, n_kept = 0;
  OstRandom random = {4};

  /* The body's triangles come first; a handle's share no vertex with them. */
  guint32 highest = 0;

  for (first = 0; first < vessel->n_triangles; first++) {
    const guint32 *v = vessel->triangles[first].v;

    if (first > 0 && MIN(v[0], MIN(v[1], v[2])) > highest)
      break;
    highest = MAX(highest, MAX(v[0], MAX(v[1], v[2])));
  }
  for (guint t = first; t < vessel->n_triangles; t++)
    n_kept += keep[t] = ost_mesh_triangle_centre(vessel, t).x > 0;
  g_assert_cmpuint(n_kept, >, 0);
  g_autoptr(OstMesh) handle = ost_mesh_select(vessel, keep);

  assert_found(handle, 0, &random);
}

static void
test_absent_source(void)
{
  OstRandom random = {5};
  guint right_form = 0;

  for (guint m = 0; m < N_VESSELS; m += PER_FORM) {
    g_autoptr(OstMesh) half = ost_mesh_slice(meshes[m], (OstPlane){{1, 0, 0}, 0}, FALSE);
    gboolean allowed[N_MEMBERS];

    for (guint i = 0; i < N_MEMBERS; i++)
      allowed[i] = i != m;
    scatter(half, &random);
    g_autoptr(OstRanking) ranking = search((OstQuery){half, .allowed = allowed, .n_seated = 4});

    g_assert_cmpuint(ranking->n_matches, ==, N_MEMBERS - 1);
    g_assert_cmpint(ranking->verdict, !=, OST_VERDICT_THIS_VESSEL);
    g_assert_true(ranking->matches[3].seated);
    right_form += ranking->matches[0].member / PER_FORM == m / PER_FORM;
  }
  g_assert_cmpuint(right_form, >=, N_FORMS - 1);
}

/* A cylinder, with or without a lug that stands out at one azimuth over the upper half. */
static OstFitPoints
make_mug(float radius, float lug, float azimuth)
{
  OstFitPoints points = {};

  for (guint i = 0; i < OST_FIT_MAX_POINTS; i++) {
    guint row = i / OST_BODY_SECTORS, sector = i % OST_BODY_SECTORS;
    float angle = azimuth + OST_TAU * (sector + 0.5F) / OST_BODY_SECTORS;
    float reach = radius + (sector == 0 && row >= OST_BODY_ROWS / 2 ? lug : 0);

    ost_fit_points_append(&points, (OstSample){{reach * cosf(angle), reach * sinf(angle),
                                                (row + 0.5F) / OST_BODY_ROWS - 0.5F}});
  }
  return points;
}

static OstFitHandles
compare_mugs(OstFitPoints vessel, OstFitPoints piece)
{
  OstSample samples[OST_FIT_MAX_POINTS];
  OstFitBody body;

  for (guint i = 0; i < vessel.n; i++)
    samples[i] = ost_fit_points_get(&vessel, i);
  ost_fit_body_init(&body, samples, vessel.n);
  return ost_fit_body_compare_handles(&body, &piece);
}

static void
test_handles(void)
{
  OstFitPoints plain = make_mug(0.3F, 0, 0), lugged = make_mug(0.3F, 0.1F, 0);
  OstFitHandles turned = compare_mugs(lugged, make_mug(0.3F, 0.1F, OST_PI));
  OstFitHandles added = compare_mugs(plain, lugged), broken = compare_mugs(lugged, plain);
  OstFitHandles wider = compare_mugs(plain, make_mug(0.4F, 0, 0));

  g_assert_cmpfloat(turned.shared, >, 0.2);
  g_assert_cmpfloat(turned.alien, <, 0.001);
  g_assert_cmpfloat_with_epsilon(added.alien, turned.shared, 0.001);
  g_assert_cmpfloat(added.shared + broken.shared + broken.alien + wider.alien, ==, 0);
}

static void
test_efforts(void)
{
  static const char *const efforts[] = {"effort=0.1", "effort=15"};
  g_autoptr(OstMesh) piece = cut(4, 0.4F, FALSE, &(OstRandom){12});

  for (guint i = 0; i < G_N_ELEMENTS(efforts); i++) {
    OstIndex index = collection;

    g_assert_true(ost_params_assign(&index.params, efforts[i], NULL));
    g_autoptr(OstRanking) ranking = ost_fit_method.rank(&index, &(OstQuery){piece}, NULL, NULL);

    g_assert_cmpuint(ranking->matches[0].member, ==, 4);
    g_assert_cmpint(ranking->verdict, ==, OST_VERDICT_THIS_VESSEL);
  }
}

static void
test_sizes(void)
{
  OstRandom random = {6};
  g_autoptr(OstMesh) piece = cut(5, 0.4F, FALSE, &random);

  /* The same piece in metres is the same size. */
  ost_mesh_transform(piece, &(OstPose){OST_MAT3_IDENTITY, 0.001F});
  piece->unit.metres = 1;
  g_autoptr(OstRanking) same = search((OstQuery){piece, .same_size = TRUE});

  g_assert_cmpuint(same->matches[0].member, ==, 5);
  g_assert_cmpint(same->verdict, ==, OST_VERDICT_THIS_VESSEL);
  g_assert_cmpfloat_with_epsilon(same->matches[0].seat.pose.scale, 1000, 0.1);

  piece->unit.metres = 0.5;
  g_autoptr(OstRanking) miniature = search((OstQuery){piece});
  g_autoptr(OstRanking) refused = search((OstQuery){piece, .same_size = TRUE});

  g_assert_cmpuint(miniature->matches[0].member, ==, 5);
  g_assert_cmpint(miniature->verdict, ==, OST_VERDICT_THIS_FORM);
  g_assert_cmpint(refused->verdict, !=, OST_VERDICT_THIS_VESSEL);
}

static void
test_no_match(void)
{
  g_autoptr(OstMesh) stranger = make_knot(3.3F);
  g_autoptr(OstRanking) ranking = search((OstQuery){stranger});

  g_assert_cmpint(ranking->verdict, ==, OST_VERDICT_NO_MATCH);
}

static void
test_degenerate(void)
{
  static const OstVec3 corners[][3] = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                       {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}},
                                       {{3, 3, 3}, {3, 3, 3}, {3, 3, 3}}};

  for (guint i = 0; i < 2 * G_N_ELEMENTS(corners); i++) {
    g_autoptr(OstMesh) mesh = ost_mesh_new(3, 1);

    memcpy(mesh->positions, corners[i / 2], sizeof corners[0]);
    mesh->triangles[0] = (OstTriangle){{0, 1, 2}};
    mesh->n_triangles = i % 2;
    g_autoptr(OstRanking) ranking = search((OstQuery){mesh});
    g_autoptr(GBytes) description = ost_fit_method.describe(&collection.params, NULL, mesh);

    g_assert_cmpuint(ranking->n_matches, ==, N_MEMBERS);
    g_assert_true(ranking->verdict == OST_VERDICT_AMBIGUOUS ||
                  ranking->verdict == OST_VERDICT_NO_MATCH);
    g_assert_true(isfinite(ranking->matches[N_MEMBERS - 1].distance));

    OstIndex alone = {&ost_fit_method, collection.params, NULL, 1, &description};
    g_autoptr(GBytes) graph = alone.graph = ost_fit_method.relate(&alone, NULL, NULL);
    g_autoptr(OstRanking) on_it =
        ost_fit_method.rank(&alone, &(OstQuery){meshes[0], .n_seated = 1}, NULL, NULL);

    g_assert_cmpint(on_it->verdict, ==, OST_VERDICT_NO_MATCH);
    g_assert_true(isfinite(on_it->matches[0].distance));
  }
}

static void
test_invariance(void)
{
  OstRandom random = {7};

  for (guint m = 1; m < N_VESSELS; m += 5) {
    g_autoptr(OstMesh) piece = cut(m, 0.4F, FALSE, &random);

    ost_parallel_set_threads(1);
    g_autoptr(OstRanking) first = search((OstQuery){piece});

    ost_parallel_set_threads(3);
    g_autoptr(OstRanking) threaded = search((OstQuery){piece});

    g_assert_cmpmem(first->matches, N_MEMBERS * sizeof(OstMatch), threaded->matches,
                    N_MEMBERS * sizeof(OstMatch));
    for (guint t = piece->n_triangles - 1; t > 0; t--) {
      OstTriangle *other = &piece->triangles[ost_random_below(&random, t + 1)], swap = *other;

      *other = piece->triangles[t];
      piece->triangles[t] = t % 2 ? swap : (OstTriangle){{swap.v[0], swap.v[2], swap.v[1]}};
    }
    assert_found(piece, first->matches[0].member, &random);
  }
}

static void
test_explain(void)
{
  OstRandom random = {8};
  g_autoptr(OstMesh) piece = cut(2, 0.3F, FALSE, &random);
  OstPose moved = scatter(piece, &random);
  g_autoptr(GPtrArray) evidence =
      ost_fit_method.explain(&collection, &(OstQuery){piece}, &(OstMatch){2}, 2, meshes[2]);
  const OstEvidence *profile = ost_evidence_find(evidence, OST_EVIDENCE_PROFILE, FALSE);

  g_assert_cmpfloat_with_epsilon(
      ost_evidence_find(evidence, OST_EVIDENCE_SEAT, TRUE)->seat.pose.scale * moved.scale, 1, 0.01);
  g_assert_cmpfloat(fabsf(profile->profile.frame.rotation.z.z), >, 0.995);
  g_assert_nonnull(ost_evidence_find(evidence, OST_EVIDENCE_PROFILE, TRUE));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  collection.params = ost_params_default(ost_fit_method.params);
  ost_parallel_for(N_MEMBERS, describe_member, NULL);
  collection.graph = ost_fit_method.relate(&collection, NULL, NULL);

  g_test_add_func("/fit/slices-are-seated", test_slices_are_seated);
  g_test_add_func("/fit/sherds", test_sherds);
  g_test_add_func("/fit/faces", test_faces);
  g_test_add_func("/fit/query-kinds", test_query_kinds);
  g_test_add_func("/fit/lone-handle", test_lone_handle);
  g_test_add_func("/fit/absent-source", test_absent_source);
  g_test_add_func("/fit/handles", test_handles);
  g_test_add_func("/fit/efforts", test_efforts);
  g_test_add_func("/fit/sizes", test_sizes);
  g_test_add_func("/fit/no-match", test_no_match);
  g_test_add_func("/fit/invariance", test_invariance);
  g_test_add_func("/fit/explain", test_explain);
  g_test_add_func("/fit/degenerate", test_degenerate);
  return g_test_run();
}
