/* File choosers and toasts, shown over the window that holds `widget`. */
#pragma once

#include <adwaita.h>

typedef enum {
  OST_CHOOSE_FOLDER,
  OST_CHOOSE_OPEN,
  OST_CHOOSE_SAVE,
} OstChoice;

/* Called only if the user chose something and `widget` is still there. */
typedef void (*OstChosenFunc)(GtkWidget *widget, const char *path);

/* `name` is the file name proposed for saving, else NULL. `suffixes` limits what is listed, as in
 * "svg pdf png"; NULL lists everything. */
void ost_choose_file(GtkWidget *widget, OstChoice choice, const char *title, const char *name,
                     const char *suffixes, OstChosenFunc chosen);

/* The chooser that is open, or NULL. */
GtkFileChooserNative *ost_open_chooser(void);

/* Shows a line of plain text for a moment. The result, which is not owned and is NULL outside a
 * window, can be given a button. */
AdwToast *ost_toast(GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Says what could not be done and why, in a dialog. Cancellations and NULL are passed over. */
void ost_show_error(GtkWidget *widget, const char *heading, const GError *error);

/* A toast that the file was saved, or a dialog with the reason why not. */
void ost_report_saving(GtkWidget *widget, const char *path, const GError *error);
