load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "gcn",
    guides_fuzzer = True,
    deps = [
        "//backend/common",
        "//backend/ir",
        "//base",
        "//isa",
        "//isa/gcn",
    ],
)
