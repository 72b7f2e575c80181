#include "formats/vrml-scene.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/model-limits.h"
#include "formats/text.h"

#define MAX_FIELDS 64 /* the richest standard node has 14 */

typedef struct {
  OstVrmlScene *scene;
  const OstSource *source;
  const char *p;
  GHashTable *definitions;
  GError **error;
} Parser;

static void
free_node(gpointer data)
{
  OstVrmlNode *node = data;

  for (guint i = 0; i < node->fields->len; i++) {
    OstVrmlField *field = &g_array_index(node->fields, OstVrmlField, i);

    g_clear_pointer(&field->numbers, g_array_unref);
    g_clear_pointer(&field->nodes, g_ptr_array_unref);
  }
  g_array_unref(node->fields);
  g_free(node);
}

void
ost_vrml_scene_clear(OstVrmlScene *scene)
{
  g_clear_pointer(&scene->nodes, g_ptr_array_unref);
  g_clear_pointer(&scene->names, g_string_chunk_free);
}

const OstVrmlField *
ost_vrml_field(const OstVrmlNode *node, const char *name)
{
  static const OstVrmlField empty;

  for (guint i = 0; node && i < node->fields->len; i++)
    if (g_str_equal(g_array_index(node->fields, OstVrmlField, i).name, name))
      return &g_array_index(node->fields, OstVrmlField, i);
  return &empty;
}

static gboolean
fail(const Parser *parser)
{
  return ost_text_fail(parser->source, parser->p, parser->error);
}

/* Moves past space, commas and comments, and returns the next character. */
static char
peek(Parser *parser)
{
  const char *p = parser->p;

  while (g_ascii_isspace(*p) || *p == ',' || *p == '#')
    p = *p == '#' ? ost_text_line_end(p) : p + 1;
  return *(parser->p = p);
}

static gboolean
take(Parser *parser, char c)
{
  return peek(parser) == c && parser->p++;
}

static gsize
word_length(Parser *parser)
{
  peek(parser);
  return strcspn(parser->p, " \t\r\n,#\"[]{}");
}

static gboolean
take_keyword(Parser *parser, const char *keyword)
{
  gsize n = word_length(parser);

  return n == strlen(keyword) && strncmp(parser->p, keyword, n) == 0 && (parser->p += n);
}

/* NULL if no word stands here. */
static const char *
take_word(Parser *parser)
{
  gsize n = word_length(parser);

  parser->p += n;
  return n ? g_string_chunk_insert_len(parser->scene->names, parser->p - n, (gssize)n) : NULL;
}

/* After its opening quote. Only quotes are unescaped: exporters write Windows paths as they are. */
static const char *
take_string(Parser *parser)
{
  const char *start = parser->p;

  while (*parser->p && *parser->p != '"')
    parser->p += *parser->p == '\\' && parser->p[1] ? 2 : 1;
  const char *text = g_string_chunk_insert_len(parser->scene->names, start, parser->p - start);

  return take(parser, '"') ? text : NULL;
}

/* Past a string, or a block in brackets or braces with all that it holds. */
static gboolean
skip_block(Parser *parser)
{
  gint64 depth = 0;

  do {
    char c = peek(parser);

    if (c == '\0')
      return fail(parser);
    parser->p++;
    depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (c == '"' && !take_string(parser))
      return fail(parser);
  } while (depth > 0);
  return TRUE;
}

/* Passes over prototypes and routes, which may stand wherever a node or a field may. */
static gboolean
skip_declarations(Parser *parser)
{
  for (;;)
    if (take_keyword(parser, "PROTO") || take_keyword(parser, "EXTERNPROTO")) {
      take_word(parser);
      for (int part = 0; part < 2; part++) /* its interface, then its body or address */
        if (!skip_block(parser))
          return FALSE;
    } else if (take_keyword(parser, "ROUTE")) {
      for (int part = 0; part < 3; part++) /* A.out TO B.in */
        take_word(parser);
    } else {
      return TRUE;
    }
}

static gboolean
add_number(OstVrmlField *field, double value)
{
  if (!field->numbers)
    field->numbers = g_array_new(FALSE, FALSE, sizeof value);
  g_array_append_val(field->numbers, value);
  return TRUE;
}

/* Takes a value that is not a node, if one stands here. */
static gboolean
take_plain_value(Parser *parser, OstVrmlField *field)
{
  char c = peek(parser);
  const char *end;
  double value;

  if (c == '0' && g_ascii_tolower(parser->p[1]) == 'x') /* a pixel of an image */
    return take_word(parser) != NULL;
  if (c == '"') {
    parser->p++;
    const char *text = take_string(parser);

    field->text = field->text ? field->text : text;
    return text != NULL;
  }
  if (g_ascii_isalpha(c))
    return take_keyword(parser, "NULL") || (take_keyword(parser, "TRUE") && add_number(field, 1)) ||
           (take_keyword(parser, "FALSE") && add_number(field, 0)) ||
           ((take_keyword(parser, "nan") || take_keyword(parser, "inf")) && add_number(field, NAN));
  if (!(end = ost_text_number(parser->p, '.', &value)))
    return FALSE;
  parser->p = end;
  return add_number(field, value);
}

static gboolean
check_size(const Parser *parser, guint depth, guint n_nodes)
{
  return (depth <= OST_MAX_NESTING && n_nodes <= OST_MAX_NODES) ||
         ost_fail(parser->error, OST_ERROR_LIMIT,
                  _("The scene is over the limit of %u nodes, or of %u levels of nesting"),
                  OST_MAX_NODES, OST_MAX_NESTING);
}

static OstVrmlNode *
new_node(Parser *parser, const char *type)
{
  OstVrmlNode *node = g_new(OstVrmlNode, 1);

  *node = (OstVrmlNode){type, g_array_new(FALSE, FALSE, sizeof(OstVrmlField)), 1, 1};
  g_ptr_array_add(parser->scene->nodes, node);
  return node;
}

static OstVrmlField *
new_field(OstVrmlNode *node, const char *name)
{
  g_array_append_vals(node->fields, &(OstVrmlField){name}, 1);
  return &g_array_index(node->fields, OstVrmlField, node->fields->len - 1);
}

static gboolean read_child(Parser *parser, OstVrmlNode *parent, OstVrmlField *field, guint level);

static gboolean
read_field(Parser *parser, OstVrmlNode *node, guint level)
{
  const char *name = take_word(parser);
  gboolean any = FALSE;

  if (!name || node->fields->len == MAX_FIELDS)
    return fail(parser);
  OstVrmlField *field = new_field(node, name);

  if (take(parser, '[')) {
    while (!take(parser, ']'))
      if (!take_plain_value(parser, field) &&
          !(skip_declarations(parser) &&
            (peek(parser) == ']' || read_child(parser, node, field, level))))
        return FALSE;
    return TRUE;
  }
  while (take_plain_value(parser, field))
    any = TRUE;
  return any || read_child(parser, node, field, level);
}

static gboolean
read_body(Parser *parser, OstVrmlNode *node, guint level)
{
  if (g_str_equal(node->type, "Script"))
    return skip_block(parser);
  if (!take(parser, '{'))
    return fail(parser);
  while (skip_declarations(parser)) {
    if (take(parser, '}'))
      return TRUE;
    if (!read_field(parser, node, level))
      break;
  }
  return FALSE;
}

/* A name is defined once its node is whole, so a node never holds itself. */
static gboolean
read_child(Parser *parser, OstVrmlNode *parent, OstVrmlField *field, guint level)
{
  gboolean is_use = take_keyword(parser, "USE");
  const char *name = is_use || take_keyword(parser, "DEF") ? take_word(parser) : NULL;
  const char *type = is_use ? NULL : take_word(parser);
  OstVrmlNode *node = type   ? new_node(parser, type)
                      : name ? g_hash_table_lookup(parser->definitions, name)
                             : NULL;

  if (!node)
    return fail(parser);
  if (type &&
      !(check_size(parser, level, parser->scene->nodes->len) && read_body(parser, node, level + 1)))
    return FALSE;
  if (name)
    g_hash_table_insert(parser->definitions, (gpointer)name, node);
  if (!field->nodes)
    field->nodes = g_ptr_array_new();
  g_ptr_array_add(field->nodes, node);
  parent->depth = MAX(parent->depth, node->depth + 1);
  parent->n_nodes += node->n_nodes;
  return check_size(parser, parent->depth, parent->n_nodes);
}

gboolean
ost_vrml_scene_read(OstVrmlScene *scene, const OstSource *source, GError **error)
{
  g_autoptr(GHashTable) definitions = g_hash_table_new(g_str_hash, g_str_equal);
  Parser parser = {scene, source, ost_text_start(source), definitions, error};

  if (g_str_has_prefix(parser.p, "#VRML V1"))
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("VRML 1 is not read: save it as VRML 2 or PLY"));
  if (!g_str_has_prefix(parser.p, "#VRML"))
    return ost_text_check_end(source, parser.p + strlen(parser.p), error) &&
           ost_fail(error, OST_ERROR_BAD_INPUT, _("It is not a VRML file"));
  scene->nodes = g_ptr_array_new_with_free_func(free_node);
  scene->names = g_string_chunk_new(4096);
  scene->root = new_node(&parser, "Group");
  OstVrmlField *children = new_field(scene->root, "children");

  while (skip_declarations(&parser)) {
    if (peek(&parser) == '\0')
      return ost_text_check_end(source, parser.p, error);
    if (!read_child(&parser, scene->root, children, 1))
      break;
  }
  return FALSE;
}
