load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "r600_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//backend/builtin/r600",
        "//backend/ir",
        "//base",
        "//isa/r600",
        "//shader",
    ],
)
