/* A sheet as SVG. Cairo's own has no names, and turns text into outlines. The scale bar says in
 * data- attributes what it stands for, so formats/svg.c finds the true size again even after the
 * drawing has been resized. */
#include "figures/sheet.h"
#include "views/render.h"

static void
append_number(GString *svg, const char *before, const char *format, double value, const char *after)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf(svg, "%s%s%s", before, g_ascii_formatd(text, sizeof text, format, value),
                         after);
}

static void
append_attribute(GString *svg, const char *name, double value)
{
  g_string_append_printf(svg, " %s=", name);
  append_number(svg, "\"", "%.7g", value, "\"");
}

/* XML has no way to hold control characters. */
static void
append_text(GString *svg, const char *text)
{
  g_autofree char *plain = g_strdup(text);
  g_autofree char *escaped = NULL;

  for (char *c = plain; *c; c++)
    *c = g_ascii_iscntrl(*c) ? ' ' : *c;
  escaped = g_markup_escape_text(plain, -1);
  g_string_append(svg, escaped);
}

static void
open_group(GString *svg, const OstSheet *sheet, const OstPen *pen)
{
  g_string_append_printf(svg, "  <g id=\"%s\"", pen->group);
  if (pen->width > 0) {
    g_string_append(svg, " stroke=\"#000\" stroke-linejoin=\"round\"");
    append_attribute(svg, "stroke-width", pen->width);
  }
  if (pen->dashed)
    g_string_append(
        svg, " stroke-dasharray=\"" G_STRINGIFY(OST_DASH) " " G_STRINGIFY(OST_DASH_GAP) "\"");
  if (g_str_equal(pen->group, "scale-bar")) {
    append_attribute(svg, "data-length", sheet->bar_length);
    append_attribute(svg, "data-metres", sheet->unit.metres);
    append_attribute(svg, "data-assumed", sheet->unit.assumed);
  }
  g_string_append(svg, ">\n");
}

static void
append_line(GString *svg, const OstStroke *stroke)
{
  const OstProfile *line = stroke->line;

  g_string_append_printf(svg, "    <path fill=\"%s\" d=\"",
                         line->walled && stroke->pen->fills ? "#000" : "none");
  for (guint i = 0; i < line->n_points; i++) {
    append_number(svg, i == 0 ? "M" : i == 1 ? " L" : " ", "%.3f", line->points[i].r, ",");
    append_number(svg, "", "%.3f", line->points[i].z, "");
  }
  g_string_append(svg, line->walled ? " Z\"/>\n" : "\"/>\n");
}

static void
append_lettering(GString *svg, const OstStroke *stroke)
{
  g_string_append(svg, "    <text stroke=\"none\" text-anchor=\"middle\"");
  append_attribute(svg, "x", stroke->place.x);
  append_attribute(svg, "y", stroke->place.y);
  append_attribute(svg, "font-size", stroke->lettering.size);
  g_string_append(svg, stroke->lettering.bold ? " font-weight=\"bold\">" : ">");
  append_text(svg, stroke->text);
  g_string_append(svg, "</text>\n");
}

static void
append_picture(GString *svg, const OstStroke *stroke)
{
  g_autoptr(GBytes) png = ost_picture_to_png(stroke->picture);
  g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));

  g_string_append(svg, "    <image");
  append_attribute(svg, "x", stroke->place.x);
  append_attribute(svg, "y", stroke->place.y);
  append_attribute(svg, "width", stroke->place.width);
  append_attribute(svg, "height", stroke->place.height);
  g_string_append_printf(svg, " xlink:href=\"data:image/png;base64,%s\"/>\n", encoded);
}

GString *
ost_sheet_to_svg(const OstSheet *sheet)
{
  GString *svg =
      g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                   "<!-- Written by Ostrakon -->\n"
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                   "xmlns:xlink=\"http://www.w3.org/1999/xlink\" font-family=\"sans-serif\"");
  const char *group = NULL;

  append_number(svg, " width=\"", "%.3f", sheet->width, "mm\"");
  append_number(svg, " height=\"", "%.3f", sheet->height, "mm\"");
  append_number(svg, " viewBox=\"0 0 ", "%.3f", sheet->width, " ");
  append_number(svg, "", "%.3f", sheet->height, "\">\n  <title>");
  append_text(svg, sheet->title ? sheet->title : "");
  g_string_append(svg, "</title>\n");
  for (guint i = 0; i < sheet->strokes->len; i++) {
    const OstStroke *stroke = &g_array_index(sheet->strokes, OstStroke, i);

    if (g_strcmp0(group, stroke->pen->group) != 0) {
      g_string_append(svg, group ? "  </g>\n" : "");
      open_group(svg, sheet, stroke->pen);
      group = stroke->pen->group;
    }
    if (stroke->line)
      append_line(svg, stroke);
    else if (stroke->text)
      append_lettering(svg, stroke);
    else
      append_picture(svg, stroke);
  }
  return g_string_append(svg, group ? "  </g>\n</svg>\n" : "</svg>\n");
}
