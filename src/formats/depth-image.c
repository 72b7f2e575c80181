/* An orthographic depth image: a 16-bit grey PNG in which greater values lie further away, and
 * black, white and transparent pixels hold nothing. Seen from +z, the mesh looks as the image does.
 */
#include "base/error.h"
#include "base/i18n.h"
#include "formats/builder.h"
#include "formats/readers.h"

#include <png.h>

#define MILLIMETRE 0.001
#define STEEPEST                                                                                   \
  8 /* depth per pixel width, 83 degrees; a greater step is one surface hiding another */
#define MAX_INFLATION 1100 /* deflate cannot reach it */

typedef struct {
  const OstSource *source;
  gsize at;
  guint width, height, n_channels;
  guint8 *pixels;
  GError **error;
} Image;

static void
on_read(png_structp png, png_bytep bytes, size_t n)
{
  Image *image = png_get_io_ptr(png);

  if (n > image->source->size - image->at)
    png_error(png, _("The file is cut short"));
  memcpy(bytes, image->source->data + image->at, n);
  image->at += n;
}

static void
on_error(png_structp png, png_const_charp message)
{
  const Image *image = png_get_error_ptr(png);

  ost_fail(image->error, OST_ERROR_BAD_INPUT, _("The image cannot be read: %s"), message);
  png_longjmp(png, 1);
}

static void
on_warning(png_structp png, png_const_charp message)
{
}

/* libpng's simplified interface would apply the file's gamma to the depths. */
static gboolean
decode(png_structp png, png_infop info, Image *image)
{
  png_set_read_fn(png, image, on_read);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_read_info(png, info);
  image->width = png_get_image_width(png, info);
  image->height = png_get_image_height(png, info);
  image->n_channels = png_get_channels(png, info);
  gsize row_size = png_get_rowbytes(png, info), n_pixels = (gsize)image->width * image->height;

  if (png_get_bit_depth(png, info) != 16 || image->n_channels > 2)
    return ost_fail(image->error, OST_ERROR_BAD_INPUT,
                    _("A depth image must be a 16-bit greyscale PNG"));
  if (!(image->source->options.pixel_size > 0 && image->source->options.depth_step > 0))
    return ost_fail(image->error, OST_ERROR_USAGE,
                    _("A depth image needs its pixel size and depth step"));
  if (!ost_builder_check_size(n_pixels, 2 * n_pixels, image->error))
    return FALSE;
  if (row_size * image->height / MAX_INFLATION > image->source->size)
    png_error(png, _("The file is cut short"));
  image->pixels = g_malloc0(row_size * image->height);
  for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
    for (guint y = 0; y < image->height; y++)
      png_read_row(png, image->pixels + y * row_size, NULL);
  return TRUE;
}

static gboolean
decode_or_fail(png_structp png, png_infop info, Image *image)
{
  if (setjmp(png_jmpbuf(png)))
    return FALSE;
  return decode(png, info, image);
}

/* The corners are numbers of points plus 1, and 0 for an empty pixel. */
static gboolean
add_triangle(OstBuilder *builder, OstFace *face, const guint32 corners[3], GError **error)
{
  const OstReadOptions *options = &builder->source->options;
  double near = -INFINITY, far = INFINITY;

  face->n = 0;
  for (int k = 0; k < 3 && corners[k]; k++) {
    ost_face_add_corner(face, corners[k] - 1);
    near = fmax(near, builder->points[corners[k] - 1][2]);
    far = fmin(far, builder->points[corners[k] - 1][2]);
  }
  return near - far > STEEPEST * options->pixel_size + options->depth_step ||
         ost_builder_add_face(builder, face, error);
}

static gboolean
add_pixels(OstBuilder *builder, const Image *image, GError **error)
{
  const OstReadOptions *options = &builder->source->options;
  g_autofree guint32 *rows = g_new0(guint32, 2 * (gsize)image->width);
  const guint8 *pixel = image->pixels;
  OstFace face = {.texture = -1};
  gboolean ok = TRUE;

  for (guint y = 0; ok && y < image->height; y++) {
    guint32 *row = rows + y % 2 * image->width, *above = rows + (y + 1) % 2 * image->width;

    for (guint x = 0; ok && x < image->width; x++, pixel += 2 * image->n_channels) {
      guint depth = pixel[0] << 8 | pixel[1];
      double point[3] = {x * options->pixel_size, (image->height - 1 - y) * options->pixel_size,
                         -options->depth_step * depth};

      row[x] = 0;
      if (depth != 0 && depth != G_MAXUINT16 && (image->n_channels == 1 || pixel[2] != 0)) {
        ok = ost_builder_add_point(builder, point, error);
        row[x] = builder->n_points;
      }
      ok = ok &&
           (x == 0 ||
            (add_triangle(builder, &face, (guint32[]){above[x - 1], row[x - 1], above[x]}, error) &&
             add_triangle(builder, &face, (guint32[]){above[x], row[x - 1], row[x]}, error)));
    }
  }
  return ok;
}

OstMesh *
ost_depth_image_read(const OstSource *source, GError **error)
{
  Image image = {source, .error = error};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &image, on_error, on_warning);
  png_infop info = png_create_info_struct(png);
  g_auto(OstBuilder) builder = {source, .unit = {MILLIMETRE, FALSE}};
  gboolean ok = decode_or_fail(png, info, &image) && add_pixels(&builder, &image, error);

  png_destroy_read_struct(&png, &info, NULL);
  g_free(image.pixels);
  return ok ? ost_builder_finish(&builder, error) : NULL;
}
