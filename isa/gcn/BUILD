load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "gcn",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    textual_hdrs = ["opcodes.inc"],
    visibility = ["//tools:above_base"],
    deps = [
        "//isa",
        "//third_party:fmt",
    ],
)
