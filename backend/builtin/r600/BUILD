load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "r600",
    guides_fuzzer = True,
    deps = [
        "//backend/common",
        "//backend/ir",
        "//base",
        "//isa",
        "//isa/r600",
        "//shader",
    ],
)
