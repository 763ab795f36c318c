load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "isa",
    srcs = ["chip.cc"],
    hdrs = [
        "chip.h",
        "program.h",
        "setup.h",
    ],
    visibility = ["//tools:above_base"],
)
