#include "read/wheels/wheel_list_json.h"

#include "base/json_writer.h"

static void write_file(JsonWriter *json, const Wheel *wheel) {
    jw_object(json, NULL);
    jw_string(json, "filename", wheel->file);
    jw_string(json, "url", wheel->link ? wheel->link : wheel->file);
    jw_object(json, "hashes");
    if (wheel->hash)
        jw_string(json, wheel->hash_name, wheel->hash);
    jw_end(json);
    if (wheel->requires_python)
        jw_string(json, "requires-python", wheel->requires_python);
    if (wheel->yanked_reason)
        jw_string(json, "yanked", wheel->yanked_reason);
    else if (wheel->yanked)
        jw_bool(json, "yanked", true);
    jw_end(json);
}

void wheel_list_write_json(Buf *out, const char *package, const WheelList *list) {
    JsonWriter json = {.out = out, .indent_depth = 2};
    jw_object(&json, NULL);
    jw_object(&json, "meta");
    jw_string(&json, "api-version", "1.0");
    jw_end(&json);
    jw_string(&json, "name", package);
    jw_array(&json, "files");
    for (size_t i = 0; i < list->wheels.len; i++)
        write_file(&json, &list->wheels.items[i]);
    jw_end(&json);
    jw_end(&json);
}
