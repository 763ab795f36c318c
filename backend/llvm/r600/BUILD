load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "r600",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["emitter.h"],
    ),
    hdrs = ["emitter.h"],
    visibility = ["//tools:backend_and_above"],
    deps = [
        "//backend/ir",
        "//isa",
        "//isa/r600",
        "//shader",
        "//third_party:fmt",
    ],
)
