load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "r600",
    deps = [
        "//backend/ir",
        "//base",
        "//isa",
        "//isa/r600",
        "//third_party:fmt",
    ],
)
