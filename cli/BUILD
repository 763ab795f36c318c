load("//tools:rules.bzl", "wd_binary", "wd_library")

wd_library(
    name = "commands",
    srcs = glob(
        ["*.cc"],
        exclude = ["main.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//backend/llvm",
        "//base",
        "//check",
        "//check/kernel",
        "//conform",
        "//conform/export",
        "//conform/script",
        "//fuzz/campaign",
        "//fuzz/campaign:cases",
        "//shader",
        "//shader/source",
        "//third_party:fmt",
        "//triage",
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
        "//base",
        "//shader",
    ],
)
