load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "r600",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["machine.h"],
    ),
    hdrs = ["machine.h"],
    visibility = ["//tools:harness_and_above"],
    deps = [
        "//isa",
        "//isa/r600",
        "//oracle/common",
        "//oracle/fixed",
        "//shader",
        "//third_party:fmt",
    ],
)
