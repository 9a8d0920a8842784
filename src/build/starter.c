#include "build/starter.h"

#include <errno.h>

#include "base/builtin.h"
#include "base/file.h"

size_t starter_write(const char *folder, Diag *diag) {
    Arena arena = {0};
    size_t written = 0;
    for (size_t i = 0; i < builtin_file_count && diag_error_count(diag) == 0; i++) {
        const BuiltinFile *file = &builtin_files[i];
        const char *name = builtin_name_under(file, "starter/");
        if (!name)
            continue;
        const char *path = path_join(&arena, folder, name);
        const char *parent = arena_strndup(&arena, path, (size_t)(path_name(path) - path - 1));
        int error = folder_create(AT_FDCWD, *parent ? parent : "/");
        error = error ? error : file_create(AT_FDCWD, path, file->text, file->len);
        if (error == EEXIST)
            diag_add(diag, DIAG_WARNING, (Place){.file = path}, "there already, so kept as it is");
        else if (error == ENOTDIR)
            diag_add(diag, DIAG_ERROR, (Place){.file = parent}, "a file is in this folder's way");
        else if (error)
            diag_errno(diag, path, "write", error);
        written += !error;
    }
    arena_free(&arena);
    return written;
}
