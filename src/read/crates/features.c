#include "read/crates/features.h"

#include "base/text.h"
#include "model/crates/rules.h"

/* A feature as the line writes it, or as the last release had it. */
typedef struct {
    const char *name;
    const cJSON *list;
    const Feature *feature;
} Entry;

typedef VEC(Entry) Entries;

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

static void add_entries(IndexReader *reader, const cJSON *object, Entries *entries) {
    for (cJSON *member = object ? object->child : NULL; member; member = member->next) {
        const char *name = field_key(reader, member);
        if (member->type == cJSON_Array)
            VEC_PUSH(reader->json.input->scratch, entries, (Entry){.name = name, .list = member});
        else
            refuse_line(reader, member, "the feature \"%s\" must be a list, but is %s", name,
                        json_kind(member));
    }
}

static void add_last_entries(IndexReader *reader, Entries *entries) {
    for (size_t i = 0; i < reader->last.feature_count; i++) {
        const Feature *feature = reader->last.features[i];
        if (!feature->implicit)
            VEC_PUSH(reader->json.input->scratch, entries,
                     (Entry){.name = feature->name, .feature = feature});
    }
}

static void sort_entries(Entries *entries) {
    for (size_t i = 1; i < entries->len; i++) {
        if (compare_entries(&entries->items[i - 1], &entries->items[i]) > 0) {
            VEC_SORT(entries, compare_entries);
            return;
        }
    }
}

/* The model's copy of a feature: the last one of its name if that is the same. */
static const Feature *share_feature(IndexReader *reader, Feature wanted) {
    Feature *feature = map_get(&reader->features, wanted.name);
    if (feature && feature->implicit == wanted.implicit &&
        names_compare(feature->enables, wanted.enables) == 0)
        return feature;
    Arena *arena = reader->json.input->arena;
    wanted.name = feature ? feature->name : arena_strdup(arena, wanted.name);
    wanted.enables = share_names(reader, wanted.enables);
    feature = arena_copy(arena, &wanted, sizeof wanted);
    *map_slot(&reader->features, &reader->tables, feature->name) = feature;
    return feature;
}

/* One feature from entries of one name, whose lists cargo joins. */
static const Feature *join_entries(IndexReader *reader, const Entry *entries, size_t count) {
    if (count == 1 && entries->feature)
        return entries->feature;
    Strings enables = {0};
    for (size_t i = 0; i < count; i++) {
        field_add_names(reader, entries[i].list, &enables);
        Names known = entries[i].feature ? entries[i].feature->enables : (Names){0};
        for (size_t j = 0; j < known.len; j++)
            VEC_PUSH(reader->json.input->scratch, &enables, known.items[j]);
    }
    strings_sort_unique(&enables);
    return share_feature(reader,
                         (Feature){.name = entries->name, .enables = {enables.items, enables.len}});
}

static void set_written(IndexReader *reader, Entries entries, Release *release) {
    const Feature **features =
        arena_raw(reader->json.input->scratch, entries.len * sizeof(Feature *));
    release->features = features;
    for (size_t start = 0, end = 1; start < entries.len; start = end++) {
        while (end < entries.len && text_equal(entries.items[end].name, entries.items[start].name))
            end++;
        features[release->feature_count++] =
            join_entries(reader, &entries.items[start], end - start);
    }
}

static const Feature *implicit_feature(IndexReader *reader, const char *name) {
    const Feature *known = map_get(&reader->features, name);
    if (known && known->implicit)
        return known;
    char value[sizeof "dep:" + LIMIT_CRATE_TEXT_BYTES] = "dep:";
    memcpy(value + 4, name, strlen(name) + 1);
    const char *values[] = {value};
    return share_feature(reader, (Feature){.name = name, .enables = {values, 1}, .implicit = true});
}

static void add_implicit(IndexReader *reader, Release *release) {
    Arena *scratch = reader->json.input->scratch;
    Names names = implicit_feature_names(scratch, release);
    size_t written = release->feature_count;
    const Feature **all = arena_raw(scratch, (written + names.len) * sizeof(Feature *));
    for (size_t i = 0, j = 0; i < written || j < names.len;) {
        const Feature **slot = &all[i + j];
        if (j == names.len ||
            (i < written && strcmp(release->features[i]->name, names.items[j]) < 0))
            *slot = release->features[i++];
        else
            *slot = implicit_feature(reader, names.items[j++]);
    }
    release->features = all;
    release->feature_count += (uint32_t)names.len;
}

const char *features_read(IndexReader *reader, const cJSON *features, const cJSON *features2,
                          Release *release) {
    const Input *input = reader->json.input;
    const Release *last = &reader->last;
    bool repeated = reader->repeats.same_features;
    if (repeated && !features2 && same_feature_targets(release, last)) {
        release->features = last->features;
        release->feature_count = last->feature_count;
        return reader->last_feature_flaw;
    }
    Entries entries = {0};
    if (repeated)
        add_last_entries(reader, &entries);
    add_entries(reader, features, &entries);
    add_entries(reader, features2, &entries);
    if (!within_limit(reader, NULL, entries.len, LIMIT_CRATE_FEATURES, "features in one release"))
        return NULL;
    sort_entries(&entries);
    set_written(reader, entries, release);
    add_implicit(reader, release);
    size_t size = release->feature_count * sizeof(Feature *);
    bool same = release->feature_count == last->feature_count &&
                (size == 0 || memcmp(release->features, last->features, size) == 0);
    release->features = same ? last->features : arena_copy(input->arena, release->features, size);
    return share_text(reader, features_flaw(input->scratch, release));
}
