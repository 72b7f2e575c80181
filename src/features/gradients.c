#include "features/gradients.h"

OST_INLINE OstGradient
gradient_of(float dx, float dy)
{
  return ost_gradient_new(sqrtf(dx * dx + dy * dy), ost_turns(dy, dx));
}

OST_KERNEL void
ost_gradients_compute(OstGradients *gradients, const float *image)
{
  gsize width = gradients->width, height = gradients->height, last = width - 1;
  g_autofree float *across = g_new(float, width);

  for (gsize y = 0; y < height; y++) {
    const float *row = &image[y * width];
    const float *above = y > 0 ? row - width : row, *below = y + 1 < height ? row + width : row;
    float per_row = y > 0 && y + 1 < height ? 0.5F : 1;
    OstGradient *restrict cells = &gradients->cells[y * width];

    for (gsize x = 1; x < last; x++)
      across[x] = (row[x + 1] - row[x - 1]) / 2;
    across[0] = gradients->wraps ? (row[1] - row[last]) / 2 : row[1] - row[0];
    across[last] = gradients->wraps ? (row[0] - row[last - 1]) / 2 : row[last] - row[last - 1];
    for (gsize x = 0; x < width; x++)
      cells[x] = gradient_of(across[x], (below[x] - above[x]) * per_row);
  }
  gradients->cells[width * height] = 0;
}
