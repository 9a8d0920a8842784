#include "base/escape.h"
#include "base/text.h"
#include "build/starter.h"
#include "cli/commands.h"

static Status run(const Arguments *arguments, Diag *diag) {
    const char *folder = *arguments->operands.items[0] ? arguments->operands.items[0] : ".";
    size_t written = starter_write(folder, diag);
    Status status = diag_status(diag, false);
    if (status != STATUS_OK)
        return status;
    Buf quoted = {0};
    escape_shell(&quoted, folder);
    printf("Wrote %s. Name your sources in data/site.json, then:\n"
           "  cd %s && compatdash fetch && compatdash serve\n"
           "README.md there says how to publish.\n",
           text_count(arguments->arena, written, "file"), buf_finish(&quoted, arguments->arena));
    return STATUS_OK;
}

const Command init_command = {
    .name = "init",
    .summary = "write the starting point for a dashboard of your own",
    .operands = "DIR",
    .operand_count = 1,
    .details = "Writes a commented site.json, a first page and the nightly workflow into DIR,\n"
               "which is made if need be. A file that is there already is never overwritten.",
    .examples = "  compatdash init my-dashboard\n",
    .run = run,
};
