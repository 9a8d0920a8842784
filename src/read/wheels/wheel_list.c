#include "read/wheels/wheel_list.h"

#include "base/escape.h"
#include "read/json.h"
#include "read/wheels/forms.h"

WheelReply wheel_list_read(Input *input, const char *address) {
    WheelReply reply = {.list = ARENA_NEW(input->arena, WheelList)};
    *reply.list = (WheelList){.path = input->path, .name = input->name};
    WheelCollector collector = {.input = input,
                                .base = address && url_is_web(address) ? address : NULL,
                                .list = reply.list};
    size_t errors = input->counts[DIAG_ERROR];
    if (json_looks_like(input))
        json_list_read(&collector, &reply);
    else if (html_list_recognise(input) || input->text[strspn(input->text, " \t\n")] == '<')
        html_list_read(&collector);
    else if (plain_list_recognise(input))
        plain_list_read(&collector);
    else
        input_report(input, DIAG_ERROR, 1, 0,
                     "this is not a list of wheels: expected an index page, PEP 691 JSON, a "
                     "GitHub releases reply or one address a line");
    arena_free(&collector.arena);
    if (input->counts[DIAG_ERROR] > errors)
        reply.list = NULL;
    else
        wheel_list_settle(reply.list);
    return reply;
}
