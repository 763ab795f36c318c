load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "ir_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//backend/common",
        "//backend/ir",
        "//base",
        "//fuzz/generator",
        "//shader",
    ],
)
