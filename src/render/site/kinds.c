#include "render/kinds.h"

#include "render/site/files.h"

const PageKind *const site_kinds[] = {&api_kind, &article_kind, &not_found_kind, &search_kind,
                                      NULL};
