#include "mesh/units.h"

#include "base/error.h"
#include "base/i18n.h"

/* No pottery is outside these sizes. */
#define LEAST_METRES 0.002
#define MOST_METRES 10

const OstUnitName ost_unit_names[] = {
    {"mm", N_("millimetres"), 0.001},
    {"cm", N_("centimetres"), 0.01},
    {"m", N_("metres"), 1},
    {"in", N_("inches"), 0.0254},
    {NULL},
};

/* Pots and sherds measure from a centimetre to two metres. Scanners write metres or millimetres,
 * so centimetres get only the sizes that suit neither. */
static const struct {
  double least, most, metres;
} plausible_sizes[] = {{0.01, 2.2, 1}, {2.2, 22, 0.01}, {22, 2200, 0.001}};

/* Across a sphere about the middle of its box, which takes no pass over a scan's triangles. */
static double
size_of(const OstMesh *mesh)
{
  OstVec3 low, high;
  float furthest = 0;

  ost_mesh_bounds(mesh, &low, &high);
  for (guint i = 0; i < mesh->n_vertices; i++) {
    OstVec3 offset = ost_sub(mesh->positions[i], ost_lerp(low, high, 0.5F));

    furthest = MAX(furthest, ost_dot(offset, offset));
  }
  return 2 * sqrtf(furthest);
}

OstUnit
ost_unit_if_plausible(const OstMesh *mesh, double metres)
{
  double size = metres * size_of(mesh);

  return size > LEAST_METRES && size < MOST_METRES ? (OstUnit){metres, FALSE} : (OstUnit){};
}

OstUnit
ost_unit_guess(const OstMesh *mesh)
{
  double size = size_of(mesh);

  for (guint i = 0; i < G_N_ELEMENTS(plausible_sizes); i++)
    if (size >= plausible_sizes[i].least && size < plausible_sizes[i].most)
      return (OstUnit){plausible_sizes[i].metres, TRUE};
  return (OstUnit){};
}

gboolean
ost_unit_parse(const char *text, OstUnit *unit, GError **error)
{
  /* In the order of ost_unit_names. */
  static const char *const spellings[] = {"^mm$|^millimet(re|er)s?$", "^cm$|^centimet(re|er)s?$",
                                          "^m$|^met(re|er)s?$", "^in(ch(es)?)?$"};

  for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
    if (g_str_is_ascii(text) && g_regex_match_simple(spellings[i], text, G_REGEX_CASELESS, 0)) {
      *unit = (OstUnit){ost_unit_names[i].metres, FALSE};
      return TRUE;
    }
  return ost_fail(error, OST_ERROR_USAGE, _("“%s” is not a unit: use mm, cm, m or in"), text);
}

static const OstUnitName *
find_name(OstUnit unit)
{
  for (const OstUnitName *name = ost_unit_names; name->symbol; name++)
    if (fabs(unit.metres / name->metres - 1) < 1e-5)
      return name;
  return NULL;
}

const char *
ost_unit_symbol(OstUnit unit)
{
  const OstUnitName *name = find_name(unit);

  return name ? name->symbol : NULL;
}

/* Takes `text`. */
static char *
mark_assumed(OstUnit unit, char *text)
{
  g_autofree char *plain = text;

  /* Translators: %s is a unit or a length, and the unit was guessed from the object's size. */
  return unit.assumed ? g_strdup_printf(_("%s (assumed)"), plain) : g_steal_pointer(&plain);
}

char *
ost_unit_describe(OstUnit unit)
{
  const OstUnitName *name = find_name(unit);

  if (unit.metres == 0)
    return g_strdup(C_("unit", "unknown"));
  return mark_assumed(unit, name ? g_strdup(_(name->name))
                                 : g_strdup_printf(_("%g mm"), unit.metres * 1000));
}

char *
ost_unit_format_length(OstUnit unit, double length)
{
  if (unit.metres == 0)
    return g_strdup_printf(fabs(length) < 100 ? _("%.3g units") : _("%.0f units"), length);

  /* No scan of a pot is truer than a hundredth of a millimetre. */
  double millimetres = length * unit.metres * 1000;
  int decimals = (fabs(millimetres) < 99.95) + (fabs(millimetres) < 9.995);

  return mark_assumed(unit, g_strdup_printf(_("%.*f mm"), decimals, millimetres));
}
