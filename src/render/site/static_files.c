#include "base/builtin.h"
#include "base/file.h"
#include "base/text.h"
#include "base/walk.h"
#include "read/input.h"
#include "render/site/files.h"

void render_static_files(Render *render, const char *folder) {
    Strings own = {0};
    if (folder)
        own = walk_folder(folder, &(WalkOptions){.hidden = true}, render->arena, render->diag);
    for (size_t i = 0; i < builtin_file_count; i++) {
        const BuiltinFile *file = &builtin_files[i];
        const char *name = builtin_name_under(file, "static/");
        /* Those under inline/ are put into pages, not beside them. */
        if (!name || text_starts(name, "inline/") || strings_contain_sorted(own, name))
            continue;
        buf_add(render->buf, file->text, file->len);
        render_file(render, name);
    }
    for (size_t i = 0; i < own.len; i++) {
        render->origin = folder;
        if (input_read_file(path_join(render->arena, folder, own.items[i]), render->buf,
                            render->diag))
            render_file(render, own.items[i]);
    }
}
