#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/commands.h"
#include "read/load.h"
#include "render/picker/answer_text.h"

typedef enum {
    FORMAT_TABLE,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_GITHUB_MATRIX,
} Format;

static const char *const FORMATS[] = {"table", "json", "csv", "github-matrix"};

static bool read_question(const Arguments *arguments, const Site *site, Question *question,
                          Diag *diag) {
    bool valid = true;
    for (unsigned part = 0; part <= PART_ADDON; part++) {
        Strings typed = argument_list(arguments, part_key(part));
        for (size_t i = 0; i < typed.len; i++) {
            const char *problem =
                question_set(question, arguments->arena, site->facts, part, typed.items[i]);
            if (problem)
                diag_add(diag, DIAG_ERROR, (Place){0}, "--%s: %s", part_key(part), problem);
            valid &= !problem;
        }
    }
    return valid;
}

static void warn_of_strange_packages(const Trial *trial, Diag *diag) {
    Strings known = addon_names(trial->arena, trial->site);
    for (size_t addon = 0; addon < trial->question->addon_count; addon++) {
        const char *package = trial->question->parts[PART_ADDON + addon];
        const char *nearest = text_nearest(package, known.items, known.len);
        if (!text_equal(nearest, package))
            diag_add(diag, DIAG_WARNING, (Place){0}, "this data has no wheel list for %s%s",
                     package,
                     nearest ? arena_printf(trial->arena, "; did you mean %s?", nearest) : "");
    }
}

/* CSV and the GitHub matrix have no place for anything but matches. */
static void warn_of_omissions(const Answer *answer, Format format, Diag *diag) {
    Arena *arena = answer->trial.arena;
    if (answer->explanation)
        diag_add(diag, DIAG_WARNING, (Place){0}, "%s", answer->explanation);
    if (answer->unverified.len)
        diag_add(diag, DIAG_WARNING, (Place){0}, "%s left out; --format json lists them",
                 text_count(arena, answer->unverified.len, "unverified build"));
    if (format == FORMAT_GITHUB_MATRIX && answer->matches.len > GITHUB_MATRIX_JOBS)
        diag_add(diag, DIAG_WARNING, (Place){0},
                 "%s, but GitHub allows %d in a matrix; narrow the question",
                 text_count(arena, answer->matches.len, "job"), GITHUB_MATRIX_JOBS);
}

static Status print_answer(const Answer *answer, Format format, bool all, Diag *diag) {
    Buf out = {0};
    if (format == FORMAT_TABLE)
        answer_write_table(answer, all, &out);
    else if (format == FORMAT_JSON)
        answer_write_json(answer, &out);
    else if (format == FORMAT_CSV)
        answer_write_csv(answer, &out);
    else
        answer_write_github_matrix(answer, &out);
    if (format == FORMAT_CSV || format == FORMAT_GITHUB_MATRIX)
        warn_of_omissions(answer, format, diag);
    int error = file_write_all(STDOUT_FILENO, out.data, out.len);
    buf_free(&out);
    if (error && error != EPIPE) {
        diag_errno(diag, "standard output", "write", error);
        return STATUS_IO;
    }
    return answer->matches.len ? STATUS_OK : STATUS_NEGATIVE;
}

static Status query_site(const Arguments *arguments, const Site *site, Format format, Diag *diag) {
    if (!site->matrix) {
        diag_add(diag, DIAG_ERROR, (Place){argument_text(arguments, "data", "data")},
                 "there are no torch builds here; add a matrix or a wheel index page");
        return STATUS_BAD_INPUT;
    }
    Question question = {0};
    if (!read_question(arguments, site, &question, diag))
        return STATUS_BAD_INPUT;
    Answer answer = answer_question(arguments->arena, site, &question);
    warn_of_strange_packages(&answer.trial, diag);
    return print_answer(&answer, format, argument_flag(arguments, "all"), diag);
}

static Status run(const Arguments *arguments, Diag *diag) {
    size_t format;
    if (!argument_choice(arguments, "format", FORMATS, COUNT_OF(FORMATS), &format, diag))
        return STATUS_BAD_INPUT;
    LoadOptions options = {argument_text(arguments, "data", "data"), parallel_cores()};
    Site site = {0};
    Status status = site_load(&site, &options, diag) ? query_site(arguments, &site, format, diag)
                                                     : diag_status(diag, false);
    site_free(&site);
    return status;
}

const Command query_command = {
    .name = "query",
    .summary = "say which torch to install, or why none fits",
    .details = "Every option narrows the question. The best build is the newest torch that runs\n"
               "natively on the GPU, on a CUDA that PyTorch calls stable. The exit code is 1 if\n"
               "no build is known to fit.",
    .examples = "  compatdash query --gpu 'RTX 5090' --driver 575.57 --platform linux\n"
                "  compatdash query --torch 2.8.0 --cuda 12.8 --platform linux_aarch64\n"
                "  compatdash query --python 3.12 --with torchvision --with flash-attn\n"
                "  compatdash query --torch '>=2.9' --cuda cu128 --format github-matrix\n",
    .options =
        {
            OPTION_DATA,
            {"torch", "V", "2.9.1, a series such as 2.9, or a range such as '>=2.7,<2.10'"},
            {"cuda", "V", "12.8 or cu128; also cpu, rocm6.4 or xpu"},
            {"python", "V", "3.12, cp312 or py312; 3.13t is free-threaded"},
            {"platform", "P", "linux_x86_64, linux_aarch64, windows, macos_arm64..."},
            {"gpu", "NAME", "a model such as 'RTX 5090', or a capability: 12.0, sm_120"},
            {"driver", "V", "NVIDIA's driver version, as nvidia-smi shows it"},
            {"glibc", "V", "the glibc version, as ldd --version shows it"},
            {"with", "PACKAGE", "a package that must have a wheel too", .repeats = true},
            {"format", "FORMAT", "table (the default), json, csv or github-matrix"},
            {"all", NULL, "list every build in the table, however many"},
        },
    .run = run,
};
