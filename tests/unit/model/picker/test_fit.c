#include "unit.h"

#include "model/picker/fit.h"

static Architecture code[] = {{60, PTX_NO}, {86, PTX_NO}, {90, PTX_YES}};
static const Fact COMPILED = {.architectures = {code, COUNT_OF(code)}};
static const Fact FLOOR = {.value = "525.60.13"};
static const Fact FULL = {.value = "570.26"};

START_TEST(code_runs_on_later_minors_and_ptx_on_later_majors) {
    Needs needs = {.uses_cuda = true, .architectures = &COMPILED};
    ck_assert_int_eq(fit_gpu(&needs, 61, false), GPU_NATIVE);
    ck_assert_int_eq(fit_gpu(&needs, 89, false), GPU_NATIVE);
    ck_assert_int_eq(fit_gpu(&needs, 80, false), GPU_NO);
    ck_assert_int_eq(fit_gpu(&needs, 52, false), GPU_NO);
    ck_assert_int_eq(fit_gpu(&needs, 120, false), GPU_PTX);
    ck_assert_int_eq(fit_gpu(&(Needs){0}, 86, false), GPU_NO);
}
END_TEST

START_TEST(embedded_gpus_need_their_own_code) {
    Needs needs = {.uses_cuda = true, .on_arm = true, .architectures = &COMPILED};
    ck_assert_int_eq(fit_gpu(&needs, 86, true), GPU_NATIVE);
    ck_assert_int_eq(fit_gpu(&needs, 87, true), GPU_UNKNOWN);
    ck_assert_int_eq(fit_gpu(&needs, 72, true), GPU_NO);
}
END_TEST

START_TEST(another_build_never_gives_a_yes_or_a_no) {
    Needs needs = {.uses_cuda = true, .similar = &COMPILED};
    ck_assert_int_eq(fit_gpu(&needs, 86, false), GPU_UNKNOWN);
    ck_assert_int_eq(fit_gpu(&needs, 75, false), GPU_DOUBTFUL);
}
END_TEST

START_TEST(drivers_are_compared_as_numbers) {
    Needs needs = {.uses_cuda = true, .driver_floor = &FLOOR, .driver = &FULL};
    ck_assert_int_eq(fit_driver(&needs, "525.60.11", false), DRIVER_NO);
    ck_assert_int_eq(fit_driver(&needs, "525.105.17", false), DRIVER_MINOR);
    ck_assert_int_eq(fit_driver(&needs, "525", false), DRIVER_MINOR);
    ck_assert_int_eq(fit_driver(&needs, "570.124.06", false), DRIVER_SUFFICIENT);
    ck_assert_int_eq(fit_driver(&needs, "535", true), DRIVER_NO);
    needs.driver = NULL;
    ck_assert_int_eq(fit_driver(&needs, "600", false), DRIVER_ABOVE_FLOOR);
    needs.driver_floor = NULL;
    ck_assert_int_eq(fit_driver(&needs, "600", false), DRIVER_UNKNOWN);
}
END_TEST

START_TEST(a_package_fits_between_its_floor_and_ceiling) {
    Fact floor = {.capability = 80, .ceiling = 90};
    ck_assert_int_eq(fit_package_gpu(&floor, 75), GPU_NO);
    ck_assert_int_eq(fit_package_gpu(&floor, 80), GPU_NATIVE);
    ck_assert_int_eq(fit_package_gpu(&floor, 120), GPU_UNKNOWN);
    ck_assert_int_eq(fit_package_gpu(NULL, 80), GPU_UNKNOWN);
}
END_TEST

UNIT_SUITE("model/picker/fit", code_runs_on_later_minors_and_ptx_on_later_majors,
           embedded_gpus_need_their_own_code, another_build_never_gives_a_yes_or_a_no,
           drivers_are_compared_as_numbers, a_package_fits_between_its_floor_and_ceiling)
