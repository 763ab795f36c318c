load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "ir",
    guides_fuzzer = True,
    deps = [
        "//backend/common",
        "//base",
        "//isa",
        "//isa/gcn",
        "//shader",
        "//third_party:fmt",
    ],
)
