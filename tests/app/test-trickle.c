#include "app/gallery/trickle.h"

#define N_ITEMS 3000
#define FEW 100

/* Runs the main loop dry, and returns the most items that one turn added to a short list. */
static guint
drain(GListModel *list)
{
  guint most = 0;

  for (guint before = g_list_model_get_n_items(list); g_main_context_iteration(NULL, FALSE);
       before = g_list_model_get_n_items(list))
    if (before < N_ITEMS / 4)
      most = MAX(most, g_list_model_get_n_items(list) - before);
  return most;
}

static void
fill(GtkStringList *strings)
{
  for (guint i = 0; i < N_ITEMS; i++)
    gtk_string_list_append(strings, "");
}

static void
test_fills_by_steps(void)
{
  GtkStringList *strings = gtk_string_list_new(NULL);
  GtkSliceListModel *slice = gtk_slice_list_model_new(G_LIST_MODEL(strings), 0, 1);
  GListModel *list = G_LIST_MODEL(slice);

  ost_trickle(slice);
  for (guint round = 0; round < 2; round++) {
    fill(strings);
    g_assert_cmpuint(g_list_model_get_n_items(list), <, FEW);
    g_assert_cmpuint(drain(list), <, FEW);
    g_assert_cmpuint(g_list_model_get_n_items(list), ==, N_ITEMS);
    gtk_string_list_splice(strings, 0, N_ITEMS, NULL);
    drain(list);
  }

  /* Nothing is left to run for a list that has gone. */
  fill(strings);
  g_object_unref(slice);
  g_assert_false(g_main_context_pending(NULL));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/trickle/fills-by-steps", test_fills_by_steps);
  return g_test_run();
}
