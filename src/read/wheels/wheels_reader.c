/* Gathers the wheel lists of a data folder into site->wheels. */
#include "read/json.h"
#include "read/readers.h"
#include "read/wheels/forms.h"

static bool recognise(const Input *input) {
    if (json_looks_like(input))
        return json_list_recognise(input);
    return html_list_recognise(input) || plain_list_recognise(input);
}

static void *read_list(Input *input) {
    WheelReply reply = wheel_list_read(input, NULL);
    if (!reply.list || reply.list->wheels.len)
        return reply.list;
    input_report(input, DIAG_WARNING, 1, 0, "%s no wheel",
                 reply.from_github ? "these GitHub releases have" : "this list has");
    return NULL;
}

static void merge(Site *site, Parts parts, Diag *diag) {
    (void)diag;
    if (parts.len)
        site->wheels = wheel_lists_unite(&site->arena, (WheelList **)parts.items, parts.len);
}

const Reader wheels_reader = {recognise, read_list, merge};
