load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "builtin",
    srcs = ["builtin.cc"],
    hdrs = ["builtin.h"],
    visibility = ["//tools:harness_and_above"],
    deps = [
        "//backend/common",
        "//backend/gcn",
        "//backend/ir",
        "//backend/r600",
        "//isa",
        "//shader",
    ],
)
