/* A figure is drawn into memory, and only then exported. */
#include "figures/canvas.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <png.h>

#define POINTS_PER_INCH 72.0
#define INCHES_PER_METRE (1000 / 25.4)
#define PRINT_DPI 300.0
/* An image with sides of this length takes 256 MB. */
#define LONGEST_SIDE 8000.0

typedef enum {
  SVG,
  PDF,
  PNG,
  UNKNOWN
} Kind;

static Kind
kind_of(const char *path)
{
  static const char *const suffixes[] = {[SVG] = ".svg", [PDF] = ".pdf", [PNG] = ".png"};
  const char *suffix = strrchr(path, '.');
  Kind kind = SVG;

  while (kind < UNKNOWN && !(suffix && g_ascii_strcasecmp(suffix, suffixes[kind]) == 0))
    kind++;
  return kind;
}

gboolean
ost_canvas_check_path(const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);

  return kind_of(path) != UNKNOWN ||
         ost_fail(error, OST_ERROR_USAGE, _("%s: The name must end in .svg, .pdf or .png"), name);
}

static cairo_status_t
append(void *bytes, const unsigned char *data, unsigned int length)
{
  g_string_append_len(bytes, (const char *)data, length);
  return CAIRO_STATUS_SUCCESS;
}

static void
append_png(png_structp png, png_bytep data, size_t length)
{
  append(png_get_io_ptr(png), data, length);
}

/* Cairo's own writer cannot record the resolution, on which a drawing's scale depends. */
static cairo_status_t
encode_png(cairo_surface_t *image, double dpi, GString *bytes)
{
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_uint_32 per_metre = lround(dpi * INCHES_PER_METRE);

  if (setjmp(png_jmpbuf(png))) {
    png_destroy_write_struct(&png, &info);
    return CAIRO_STATUS_PNG_ERROR;
  }
  cairo_surface_flush(image);
  png_set_write_fn(png, bytes, append_png, NULL);
  png_set_IHDR(png, info, cairo_image_surface_get_width(image),
               cairo_image_surface_get_height(image), 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
  png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
  png_write_info(png, info);
  png_set_filler(png, 0, G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_bgr(png);
  for (gsize row = 0; row < png_get_image_height(png, info); row++)
    png_write_row(png, cairo_image_surface_get_data(image) +
                           row * cairo_image_surface_get_stride(image));
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
open_surface(const OstFigure *figure, Kind kind, double dpi, GString *bytes)
{
  double scale = dpi / POINTS_PER_INCH;
  cairo_surface_t *surface;

  if (kind == SVG) {
    surface = cairo_svg_surface_create_for_stream(append, bytes, figure->width, figure->height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
  } else if (kind == PDF) {
    surface = cairo_pdf_surface_create_for_stream(append, bytes, figure->width, figure->height);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Ostrakon " OST_VERSION);
    if (figure->title)
      cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, figure->title);
  } else {
    surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(figure->width * scale),
                                         (int)ceil(figure->height * scale));
    cairo_surface_set_device_scale(surface, scale, scale);
  }
  return surface;
}

gboolean
ost_canvas_write(const OstFigure *figure, const char *path, GError **error)
{
  Kind kind = kind_of(path);
  double dpi = MIN(figure->dpi > 0 ? figure->dpi : PRINT_DPI,
                   LONGEST_SIDE * POINTS_PER_INCH / MAX(figure->width, figure->height));
  g_autofree char *name = g_filename_display_name(path);
  g_autoptr(GString) bytes = g_string_new(NULL);
  g_autoptr(cairo_surface_t) surface = NULL;
  cairo_status_t status = CAIRO_STATUS_SUCCESS;

  if (!ost_canvas_check_path(path, error))
    return FALSE;
  if (figure->n_pages > 1 && kind != PDF)
    return ost_fail(error, OST_ERROR_USAGE, _("%s: Only a PDF holds several pages"), name);

  surface = open_surface(figure, kind, dpi, bytes);
  for (guint page = 0; page < MAX(figure->n_pages, 1) && !status; page++) {
    g_autoptr(cairo_t) cr = cairo_create(surface);

    if (kind == PNG) {
      cairo_set_source_rgb(cr, 1, 1, 1);
      cairo_paint(cr);
      cairo_set_source_rgb(cr, 0, 0, 0);
    }
    if (!figure->draw(cr, page, figure->data, error))
      return FALSE;
    cairo_show_page(cr);
    status = cairo_status(cr);
  }
  if (!status && kind == PNG)
    status = encode_png(surface, dpi, bytes);
  cairo_surface_finish(surface);
  if (!status)
    status = cairo_surface_status(surface);
  if (status)
    return ost_fail(error, OST_ERROR_LIMIT, _("%s: The figure cannot be drawn: %s"), name,
                    cairo_status_to_string(status));
  return ost_export(path, figure->source, bytes->str, bytes->len, error);
}

void
ost_canvas_image(cairo_t *cr, cairo_surface_t *image, OstRect area)
{
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  OstRect place = ost_rect_fit(area, width, height);

  if (!(place.width > 0))
    return;
  cairo_save(cr);
  cairo_translate(cr, place.x, place.y);
  cairo_scale(cr, place.width / width, place.height / height);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_paint(cr);
  cairo_restore(cr);
}
