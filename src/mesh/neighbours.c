/* The tree is implicit: the middle point of a range splits it, along the range's longest side. */
#include "mesh/neighbours.h"

#define LEAF_SIZE 12

typedef struct {
  float c[3];
  guint index : 30;
  guint side : 2;
} Node;

struct OstNeighbours {
  guint n;
  Node nodes[];
};

typedef struct {
  float at[3];
  guint k, n;
  guint *found;
  float squares[OST_MAX_NEIGHBOURS];
} Search;

static guint
longest_side(const Node *nodes, guint n)
{
  float longest = -1;
  guint best = 0, stride = 1 + n / 64;

  for (guint side = 0; side < 3; side++) {
    float low = nodes[0].c[side], high = low;

    for (guint i = 0; i < n; i += stride) {
      low = MIN(low, nodes[i].c[side]);
      high = MAX(high, nodes[i].c[side]);
    }
    if (high - low > longest) {
      longest = high - low;
      best = side;
    }
  }
  return best;
}

/* Hoare's selection. */
static void
place_middle(Node *nodes, int n, guint side)
{
  for (int low = 0, high = n - 1; low < high;) {
    float pivot = nodes[n / 2].c[side];
    int i = low, j = high;

    while (i <= j) {
      while (nodes[i].c[side] < pivot)
        i++;
      while (nodes[j].c[side] > pivot)
        j--;
      if (i <= j) {
        Node swap = nodes[i];

        nodes[i++] = nodes[j];
        nodes[j--] = swap;
      }
    }
    if (j < n / 2)
      low = i;
    if (i > n / 2)
      high = j;
  }
}

static void
split(Node *nodes, guint n)
{
  if (n <= LEAF_SIZE)
    return;
  guint side = longest_side(nodes, n);

  place_middle(nodes, n, side);
  nodes[n / 2].side = side;
  split(nodes, n / 2);
  split(nodes + n / 2 + 1, n - n / 2 - 1);
}

OstNeighbours *
ost_neighbours_new(const OstVec3 *points, guint n)
{
  OstNeighbours *tree = g_malloc(sizeof *tree + n * sizeof(Node));

  tree->n = n;
  for (guint i = 0; i < n; i++)
    tree->nodes[i] = (Node){{points[i].x, points[i].y, points[i].z}, i};
  split(tree->nodes, n);
  return tree;
}

void
ost_neighbours_free(OstNeighbours *tree)
{
  g_free(tree);
}

static inline gboolean
may_enter(const Search *search, float square)
{
  return search->n < search->k || square < search->squares[search->k - 1];
}

static inline void
consider(Search *search, const Node *node)
{
  OstVec3 d = {node->c[0] - search->at[0], node->c[1] - search->at[1], node->c[2] - search->at[2]};
  float square = ost_dot(d, d);

  if (!may_enter(search, square))
    return;
  guint i = search->n < search->k ? search->n++ : search->k - 1;

  for (; i > 0 && search->squares[i - 1] > square; i--) {
    search->squares[i] = search->squares[i - 1];
    search->found[i] = search->found[i - 1];
  }
  search->squares[i] = square;
  search->found[i] = node->index;
}

static void
descend(Search *search, const Node *nodes, guint n)
{
  if (n <= LEAF_SIZE) {
    for (guint i = 0; i < n; i++)
      consider(search, &nodes[i]);
    return;
  }
  const Node *middle = nodes + n / 2, *halves[2] = {nodes, middle + 1};
  const guint sizes[2] = {n / 2, n - n / 2 - 1};
  float beyond = search->at[middle->side] - middle->c[middle->side];
  guint near = beyond > 0;

  descend(search, halves[near], sizes[near]);
  if (may_enter(search, beyond * beyond)) {
    consider(search, middle);
    descend(search, halves[!near], sizes[!near]);
  }
}

guint
ost_neighbours_find(const OstNeighbours *tree, OstVec3 at, guint k, guint *found)
{
  g_return_val_if_fail(k > 0 && k <= OST_MAX_NEIGHBOURS, 0);
  Search search = {{at.x, at.y, at.z}, k, 0, found};

  descend(&search, tree->nodes, tree->n);
  return search.n;
}
