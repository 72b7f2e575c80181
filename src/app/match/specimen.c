#include "app/match/specimen.h"

#include "mesh/simplify.h"
#include "views/shade.h"

#define GHOST_SIZE 30000
/* Radians: seen from a little to one side, a piece shows its curve and the vessel behind it. */
#define ASIDE 0.45F
/* A piece whose centre is nearer to the axis than this share of its radius surrounds it. */
#define CENTRAL 0.08F

OstSpecimen *
ost_specimen_load(const OstVessel *vessel, gboolean textures, GError **error)
{
  g_autoptr(OstMesh) mesh =
      textures ? ost_vessel_load_textured(vessel, error) : ost_vessel_load_mesh(vessel, error);
  OstSpecimen *self;
  OstVec3 low, high;
  OstPose stance;

  if (!mesh || !ost_vessel_get_stance(vessel, &stance, error))
    return NULL;
  ost_layer_bounds(&(OstLayer){mesh}, 1, &stance, &low, &high);
  self = g_atomic_rc_box_new(OstSpecimen);
  *self = (OstSpecimen){
      ost_vessel_ref(vessel), ost_mesh_ref(mesh),   ost_mesh_simplify(mesh, GHOST_SIZE), stance,
      high.z - low.z,         ost_mesh_sphere(mesh)};
  return self;
}

OstSpecimen *
ost_specimen_ref(const OstSpecimen *specimen)
{
  return g_atomic_rc_box_acquire((OstSpecimen *)specimen);
}

static void
clear(gpointer data)
{
  OstSpecimen *self = data;

  ost_vessel_unref(self->vessel);
  ost_mesh_unref(self->mesh);
  ost_mesh_unref(self->ghost);
}

void
ost_specimen_unref(OstSpecimen *specimen)
{
  g_atomic_rc_box_release_full(specimen, clear);
}

OstVec3
ost_specimen_direction(const OstSpecimen *specimen, OstVec3 in_scene)
{
  return ost_mat3_apply(ost_mat3_transpose(specimen->stance.rotation), in_scene);
}

OstVec3
ost_outside_of(const OstMesh *piece, const OstPose *pose)
{
  OstSphere sphere = ost_mesh_sphere(piece);
  OstVec3 centre = ost_pose_apply(pose, sphere.centre);
  float across = hypotf(centre.x, centre.y);

  if (across <= CENTRAL * pose->scale * sphere.radius)
    return OST_FRONT;
  return ost_mat3_apply(ost_mat3_rotation((OstVec3){0, 0, 1}, ASIDE),
                        (OstVec3){centre.x, centre.y, OST_FRONT.z * across});
}
