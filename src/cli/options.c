#include "cli/options.h"

#include "base/text.h"

static size_t option_count(const Command *command) {
    size_t count = 0;
    while (count < MAX_OPTIONS && command->options[count].name)
        count++;
    return count;
}

/* The option's index, or MAX_OPTIONS. */
static size_t find_option(const Command *command, const char *name) {
    for (size_t i = 0; i < option_count(command); i++)
        if (text_equal(command->options[i].name, name))
            return i;
    return MAX_OPTIONS;
}

static void report_unknown(const Command *command, const char *word, const char *name, Diag *diag) {
    const char *names[MAX_OPTIONS];
    size_t count = option_count(command);
    for (size_t i = 0; i < count; i++)
        names[i] = command->options[i].name;
    const char *nearest = text_nearest(name, names, count);
    if (nearest)
        diag_add(diag, DIAG_ERROR, (Place){0}, "unknown option %s; did you mean --%s?", word,
                 nearest);
    else
        diag_add(diag, DIAG_ERROR, (Place){0}, "unknown option %s; see `compatdash %s --help`",
                 word, command->name);
}

/* Takes the option in `word`. Returns whether it used up `next` as its value. */
static bool take_option(Arguments *arguments, const char *word, const char *next, Diag *diag) {
    const char *start = word + strspn(word, "-");
    const char *equals = strchr(start, '=');
    const char *name = arena_strndup(arguments->arena, start, strcspn(start, "="));
    size_t index = start == word + 2 ? find_option(arguments->command, name) : MAX_OPTIONS;
    if (index == MAX_OPTIONS) {
        report_unknown(arguments->command, word, name, diag);
        return next && *next != '-' && !equals;
    }
    const Option *option = &arguments->command->options[index];
    bool uses_next = option->value && !equals && next && !text_starts(next, "--");
    const char *value = equals ? equals + 1 : "";
    value = uses_next ? next : value;
    if (!option->value && equals)
        diag_add(diag, DIAG_ERROR, (Place){0}, "--%s takes no value", name);
    else if (option->value && !*value)
        diag_add(diag, DIAG_ERROR, (Place){0}, "--%s needs a value: --%s %s", name, name,
                 option->value);
    else if (option->value && !option->repeats && arguments->values[index].len)
        diag_add(diag, DIAG_ERROR, (Place){0}, "--%s is given twice", name);
    else
        VEC_PUSH(arguments->arena, &arguments->values[index], value);
    return uses_next;
}

bool arguments_parse(Arguments *arguments, char **words, size_t count, Diag *diag) {
    const Command *command = arguments->command;
    bool options_ended = false;
    for (size_t i = 0; i < count; i++) {
        const char *word = words[i];
        if (options_ended || word[0] != '-' || word[1] == '\0')
            VEC_PUSH(arguments->arena, &arguments->operands, word);
        else if (text_equal(word, "--"))
            options_ended = true;
        else if (text_equal(word, "--help") || text_equal(word, "-h"))
            arguments->help = true;
        else
            i += take_option(arguments, word, i + 1 < count ? words[i + 1] : NULL, diag);
    }
    if (arguments->operands.len > command->operand_count)
        diag_add(diag, DIAG_ERROR, (Place){0},
                 "unexpected argument \"%s\"; see `compatdash %s --help`",
                 arguments->operands.items[command->operand_count], command->name);
    else if (arguments->operands.len < command->operand_count && !arguments->help)
        diag_add(diag, DIAG_ERROR, (Place){0}, "missing argument: compatdash %s %s", command->name,
                 command->operands);
    return diag->counts[DIAG_ERROR] == 0;
}

Strings argument_list(const Arguments *arguments, const char *name) {
    size_t index = find_option(arguments->command, name);
    return index == MAX_OPTIONS ? (Strings){0} : arguments->values[index];
}

const char *argument_text(const Arguments *arguments, const char *name, const char *fallback) {
    Strings values = argument_list(arguments, name);
    return values.len ? values.items[0] : fallback;
}

bool argument_flag(const Arguments *arguments, const char *name) {
    return argument_list(arguments, name).len > 0;
}

bool argument_number(const Arguments *arguments, const char *name, size_t min, size_t max,
                     size_t *number, Diag *diag) {
    const char *text = argument_text(arguments, name, NULL);
    uint64_t value = *number;
    if (text && (!text_parse_uint(text, max, &value) || value < min)) {
        diag_add(diag, DIAG_ERROR, (Place){0},
                 "--%s takes a whole number from %zu to %zu, not \"%s\"", name, min, max, text);
        return false;
    }
    *number = (size_t)value;
    return true;
}

bool argument_choice(const Arguments *arguments, const char *name, const char *const *choices,
                     size_t count, size_t *choice, Diag *diag) {
    const char *text = argument_text(arguments, name, choices[0]);
    for (*choice = 0; *choice < count; ++*choice)
        if (text_equal_nocase(choices[*choice], text))
            return true;
    diag_add(diag, DIAG_ERROR, (Place){0}, "--%s takes %s, not \"%s\"", name,
             text_list(arguments->arena, choices, count, "or"), text);
    return false;
}

void command_print_help(const Command *command) {
    printf("Usage: compatdash %s [options]%s%s\n\n%s\n\nOptions:\n", command->name,
           command->operands ? " " : "", command->operands ? command->operands : "",
           command->details);
    for (size_t i = 0; i < option_count(command); i++) {
        const Option *option = &command->options[i];
        int width = printf("  --%s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", MAX(24 - width, 1), "", option->help);
    }
    printf("  %-22sshow this help\n\nExamples:\n%s", "--help", command->examples);
}
