/* Small crates for the suites that need some. Texts use ' for ", to stay readable. */
#pragma once

#include "model/crates/registry.h"
#include "read/crates/index.h"
#include "unit.h"

/* An index line. `more` is further members, each with a comma before it. */
#define LINE(name, version, deps, features, more)                                                  \
    "{'name':'" name "','vers':'" version "','deps':[" deps "],'cksum':'c','features':{" features  \
    "},'yanked':false" more "}\n"
#define BARE(name, version, more) LINE(name, version, "", "", more)
#define YANKED(name, version)                                                                      \
    "{'name':'" name "','vers':'" version "','deps':[],'cksum':'c','yanked':true}\n"
#define DEP(name, req, more) "{'name':'" name "','req':'" req "'" more "}"

static inline IndexFile sample_index(const char *text) {
    char *copy = arena_strdup(&test_arena, text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    Input input = test_input("index", copy);
    return index_read(&input);
}

static inline const Crate *sample_crate(const char *text) {
    IndexFile index = sample_index(text);
    ck_assert_msg(index.count == 1, "%s", test_messages());
    return index.crates;
}

static inline const Registry *sample_registry(const char *text) {
    IndexFile index = sample_index(text);
    ck_assert_str_eq(test_messages(), "");
    return registry_new(&test_arena, index.crates, index.count, 2);
}
