load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "hsa",
    deps = [
        "//backend/elf",
        "//backend/ir",
        "//base",
        "//isa",
        "//third_party:fmt",
    ],
)
