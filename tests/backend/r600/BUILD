load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "r600_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//backend/common",
        "//backend/ir",
        "//backend/r600",
        "//isa",
        "//isa/r600",
        "//shader",
    ],
)
