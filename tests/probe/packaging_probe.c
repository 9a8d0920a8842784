/* Answers a line of standard input with a line, so that a test can compare with Python's
 * `packaging`. Fields are separated by tabs, and "invalid" is the answer to what does not parse.
 *
 *     wheel FILE                      package, version, build tag and the three tag fields
 *     version VERSION                 its normal form
 *     compare VERSION VERSION         -1, 0 or 1
 *     satisfies VERSION SPECIFIERS    0 or 1
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "version/wheel_name.h"

static void print_tags(const WheelTags *tags) {
    for (size_t i = 0; i < tags->len; i++)
        printf("%c%s", i ? '.' : '\t', tags->items[i]);
}

static bool answer_wheel(Arena *arena, const char *file) {
    WheelName name;
    if (wheel_name_parse(arena, file, &name))
        return false;
    printf("%s\t%s\t%s", name.package, name.version.text, name.build ? name.build : "");
    print_tags(&name.pythons);
    print_tags(&name.abis);
    print_tags(&name.platforms);
    return true;
}

static bool answer(Arena *arena, char *line) {
    const char *question = strsep(&line, "\t");
    const char *first = strsep(&line, "\t");
    Pep440 version;
    Pep440 other;
    Pep440Specifiers specifiers;
    if (first && text_equal(question, "wheel"))
        return answer_wheel(arena, first);
    if (!first || !pep440_parse(arena, first, &version))
        return false;
    if (!line)
        printf("%s", version.text);
    else if (text_equal(question, "compare") && pep440_parse(arena, line, &other))
        printf("%d", pep440_compare(&version, &other));
    else if (text_equal(question, "satisfies") && pep440_parse_specifiers(arena, line, &specifiers))
        printf("%d", pep440_satisfies(&version, &specifiers));
    else
        return false;
    return true;
}

int main(void) {
    Arena arena = {0};
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        line[strcspn(line, "\n")] = '\0';
        puts(answer(&arena, line) ? "" : "invalid");
        arena_reset(&arena);
    }
    free(line);
    arena_free(&arena);
    return 0;
}
