/* One package's wheels, from any number of lists and pages. */
#include "base/text.h"
#include "net/fetch_format.h"
#include "read/wheels/wheel_list.h"
#include "read/wheels/wheel_list_json.h"

static void read_wheels(Input *input, const char *name, const char *address, Snapshot *snapshot) {
    const WheelList *list = wheel_list_read(input, address).list;
    WheelList own = {0};
    for (size_t i = 0; list && i < list->wheels.len; i++) {
        const Wheel *wheel = &list->wheels.items[i];
        if (!text_equal(wheel->name.package, name)) {
            snapshot->other_package = wheel->name.package;
            continue;
        }
        VEC_PUSH(input->arena, &own.wheels, *wheel);
        VEC_PUSH(input->arena, &snapshot->wheels.wheels, *wheel);
    }
    stock_wheels(input->arena, &own, &snapshot->entries);
}

static void write_wheels(Buf *out, Arena *arena, const char *name, const Snapshot *reply,
                         const Snapshot *stored, const Inventory *held) {
    (void)stored;
    WheelList list = {0};
    for (size_t i = 0; i < reply->wheels.wheels.len; i++)
        VEC_PUSH(arena, &list.wheels, reply->wheels.wheels.items[i]);
    for (size_t i = 0; i < held->len; i++)
        VEC_PUSH(arena, &list.wheels, *(const Wheel *)held->items[i].origin);
    wheel_list_settle(&list);
    wheel_list_write_json(out, name, &list);
}

const SourceFormat wheels_format = {
    .accept = "application/vnd.pypi.simple.v1+json, application/vnd.github+json, "
              "text/html;q=0.9, */*;q=0.5",
    .paged = true,
    .read = read_wheels,
    .write = write_wheels};
