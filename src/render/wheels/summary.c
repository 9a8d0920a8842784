#include "render/wheels/summary.h"

#include "base/text.h"

void wheels_view_summary(View *view, const Survey *survey) {
    static const char *const grouped[] = {"BUILT", "UNVERIFIED", "UNKNOWN", "MISSING"};
    static const char *const plain[] = {"BUILT_PARTS", "UNVERIFIED_PARTS", NULL, "MISSING_PARTS"};
    Arena *arena = view->arena;
    view_text(view, "PACKAGE", survey->package->name);
    view_text(view, "LATEST", companion_latest(survey->package));
    view_text(view, "WHEEL_COUNT", text_grouped(arena, survey->package->wheels.len));
    for (size_t i = 0; i < COMPANION_VERDICTS; i++) {
        view_text(view, grouped[i], text_grouped(arena, survey->counts[i]));
        if (plain[i] && survey->counts[i])
            view_int(view, plain[i], (int64_t)survey->counts[i]);
    }
    if (!survey->covered)
        return;
    view_text(view, "COVERED", text_grouped(arena, survey->covered));
    unsigned percent = survey_percent(survey);
    if (percent == 0 && survey->counts[COMPANION_BUILT])
        view_text(view, "PERCENT", "<1%");
    else
        view_printf(view, "PERCENT", "%u%%", percent);
}
