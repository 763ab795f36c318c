load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "gcn",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["compile.h"],
    ),
    hdrs = ["compile.h"],
    guides_fuzzer = True,
    visibility = ["//tools:backend_and_above"],
    deps = [
        "//backend/common",
        "//backend/ir",
        "//isa",
        "//isa/gcn",
        "//shader",
    ],
)
