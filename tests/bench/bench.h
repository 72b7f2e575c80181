/* What the benchmark's programs share. Each prints its figures as lines of "name value". */
#pragma once

#include "mesh/mesh.h"

/* Milliseconds of wall time, and of this process's CPU time. */
double bench_wall(void);
double bench_cpu(void);

void bench_print(const char *name, double value);

/* Prints a size from /proc/self/status, such as "VmHWM", in megabytes. */
void bench_print_memory(const char *name, const char *field);

/* Ends the program if there is an error. */
void bench_check(const GError *error);

/* The working meshes of the files, up to a NULL or a "--". Returns the arguments after that. */
char **bench_read_meshes(char **paths, GPtrArray **meshes);
