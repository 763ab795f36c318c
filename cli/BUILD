load("//tools:rules.bzl", "wd_binary", "wd_library")

wd_library(
    name = "commands",
    srcs = glob(
        ["*.cc"],
        exclude = ["main.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//fuzz/campaign",
        "//fuzz/triage",
        "//harness",
        "//harness/conform",
        "//harness/conform/export",
        "//third_party:fmt",
    ],
)

wd_binary(
    name = "wavediff",
    srcs = ["main.cc"],
    # Optimising CLI11 takes long and gains nothing.
    copts = [
        "-O0",
        "-U_FORTIFY_SOURCE",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":commands",
        "//shader",
    ],
)
