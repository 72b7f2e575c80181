/* Writing CSV (RFC 4180, UTF-8) whose cells a spreadsheet takes for what they are. Each call
 * appends a cell, after a comma unless it is the first of its line; the caller ends the lines. */
#pragma once

#include <glib.h>

/* Text that a spreadsheet would run as a formula, or alter as a number or a date, gets an
 * apostrophe before it. NULL is empty. */
void ost_csv_add_text(GString *csv, const char *text);

/* A path that stays usable: its bytes are kept, and "./" serves in place of the apostrophe. */
void ost_csv_add_path(GString *csv, const char *path);

/* Seven significant digits, with a decimal point in every locale. NaN is empty. */
void ost_csv_add_number(GString *csv, double value);
