load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "r600_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//base",
        "//isa/r600",
    ],
)
