load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "gcn",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["machine.h"],
    ),
    hdrs = ["machine.h"],
    visibility = ["//tools:oracle_and_above"],
    deps = [
        "//isa",
        "//isa/gcn",
        "//oracle/common",
        "//oracle/fixed",
        "//shader",
        "//third_party:fmt",
    ],
)
