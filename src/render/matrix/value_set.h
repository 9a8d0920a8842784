/* A few values of one axis, as indexes: the rows or the columns of a table. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    VALUE_SET_SIZE = 72
};

typedef struct {
    uint32_t items[VALUE_SET_SIZE];
    size_t len;
} ValueSet;

static inline bool value_set_has(const ValueSet *set, uint32_t value) {
    for (size_t i = 0; i < set->len; i++)
        if (set->items[i] == value)
            return true;
    return false;
}

/* False if the value is new and the set is full. */
static inline bool value_set_add(ValueSet *set, uint32_t value) {
    if (value_set_has(set, value))
        return true;
    if (set->len == VALUE_SET_SIZE)
        return false;
    set->items[set->len++] = value;
    return true;
}
