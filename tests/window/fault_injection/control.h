// The files through which a test controls a shim. They are in the directory $FAULT_DIRECTORY.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *get_path(const char *prefix, const char *name) {
    static _Thread_local char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s", getenv("FAULT_DIRECTORY"), prefix, name);
    return path;
}

// The error code in the file `fail-FUNCTION`, or 0 if there is no such file.
static int get_injected_error(const char *function) {
    int code = 0;
    FILE *file = fopen(get_path("fail-", function), "r");
    if (file) {
        if (fscanf(file, "%d", &code) != 1) code = 0;
        fclose(file);
    }
    return code;
}

// Appends `value` to the file `calls-FUNCTION`.
static void log_call(const char *function, long value) {
    FILE *file = fopen(get_path("calls-", function), "a");
    fprintf(file, "%ld\n", value);
    fclose(file);
}
