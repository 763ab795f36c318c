load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "elf",
    deps = [
        "//base",
        "//isa",
        "//third_party:dw",
        "//third_party:elf",
        "//third_party:fmt",
    ],
)
