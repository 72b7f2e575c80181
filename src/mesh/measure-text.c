#include "mesh/measure-text.h"

#include "base/i18n.h"
#include "mesh/units.h"

#define LITRES_PER_CUBIC_METRE 1000

static const struct {
  const char *key, *name;
} quantities[OST_N_QUANTITIES] = {
    [OST_RIM_DIAMETER] = {"rim_diameter", N_("Rim diameter")},
    [OST_MAX_DIAMETER] = {"max_diameter", N_("Greatest diameter")},
    [OST_BASE_DIAMETER] = {"base_diameter", N_("Base diameter")},
    [OST_HEIGHT] = {"height", N_("Height")},
    [OST_WALL_THICKNESS] = {"wall_thickness", N_("Wall thickness")},
    [OST_RIM_SHARE] = {"rim_share", N_("Rim preserved (EVE)")},
    [OST_CAPACITY] = {"capacity", N_("Capacity")},
};

const char *
ost_quantity_key(OstQuantityKind kind)
{
  return quantities[kind].key;
}

const char *
ost_quantity_name(OstQuantityKind kind)
{
  return _(quantities[kind].name);
}

char *
ost_quantity_format(const OstMeasures *measures, OstQuantityKind kind)
{
  OstQuantity q = measures->quantities[kind];
  double metres = measures->unit.metres, factor = metres > 0 ? 1000 * metres : 1, last_place;
  const char *unit = metres > 0 ? _("mm") : _("units");
  g_autofree char *number = NULL;
  int decimals;

  if (isnan(q.value))
    return NULL;
  if (kind == OST_RIM_SHARE) {
    factor = 100;
    unit = "%";
  } else if (kind == OST_CAPACITY) {
    factor = metres > 0 ? LITRES_PER_CUBIC_METRE * pow(metres, 3) : 1;
    unit = metres > 0 ? _("litres") : _("cubic units");
  }
  /* The uncertainty keeps one figure, or two if the first is a 1, and is rounded up. */
  last_place = q.uncertainty > 0 ? floor(log10(q.uncertainty * factor / 1.5)) : 0;
  decimals = (int)CLAMP(-last_place, 0, kind == OST_CAPACITY || metres <= 0 ? 9 : 1);
  if (q.uncertainty > 0 && q.bound != OST_BOUND_AT_MOST)
    number =
        g_strdup_printf("%.*f ± %.*f %s", decimals, q.value * factor, decimals,
                        ceil(q.uncertainty * factor * exp10(decimals)) / exp10(decimals), unit);
  else
    number = g_strdup_printf("%.*f %s", decimals, q.value * factor, unit);
  if (q.bound == OST_BOUND_AT_LEAST)
    /* Translators: a measurement of a sherd, such as "52 ± 3 mm"; the vessel's may be greater. */
    return g_strdup_printf(_("%s preserved"), number);
  if (q.bound == OST_BOUND_AT_MOST)
    /* Translators: a capacity, such as "1.4 litres". */
    return g_strdup_printf(_("at most %s"), number);
  return g_steal_pointer(&number);
}

char *
ost_unit_note(OstUnit unit)
{
  g_autofree char *name = ost_unit_describe(unit);

  /* Translators: %s is "millimetres (assumed)" or "unknown", for example. */
  return unit.metres > 0 && !unit.assumed ? g_strdup("")
                                          : g_strdup_printf(_("Unit of the file: %s."), name);
}

char *
ost_measures_notes(const OstMeasures *measures)
{
  const OstQuantity *q = measures->quantities;
  g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
  g_autofree char *unit = ost_unit_note(measures->unit);
  g_auto(GStrv) sentences = NULL;

  if (!measures->has_axis)
    g_strv_builder_add(notes, _("This piece does not fix an axis, so it has no stance and no "
                                "diameters."));
  else if (isnan(q[OST_RIM_DIAMETER].value))
    g_strv_builder_add(notes, _("No rim was found."));
  if (measures->rim_is_guess)
    g_strv_builder_add(notes, _("The rim has no rounded lip, and might be a level break."));
  if (measures->up_is_guess)
    g_strv_builder_add(notes, _("Which way is up is a guess."));
  if (isnan(q[OST_WALL_THICKNESS].value))
    g_strv_builder_add(notes, _("The model has no inner face, or only part of one, so its wall "
                                "thickness is unknown and it is drawn as an outline."));
  if (*unit)
    g_strv_builder_add(notes, unit);
  sentences = g_strv_builder_end(notes);
  return g_strjoinv(" ", sentences);
}
