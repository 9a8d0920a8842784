#include "base/builtin.h"

#include "base/text.h"

const char *builtin_name_under(const BuiltinFile *file, const char *folder) {
    return text_starts(file->path, folder) ? file->path + strlen(folder) : NULL;
}

const BuiltinFile *builtin_find(const char *path) {
    for (size_t i = 0; i < builtin_file_count; i++)
        if (text_equal(builtin_files[i].path, path))
            return &builtin_files[i];
    return NULL;
}
