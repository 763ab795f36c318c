load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "kernel",
    deps = [
        "//backend:compiler",
        "//backend/hsa",
        "//base",
        "//check",
        "//isa",
        "//oracle/common",
        "//shader/case",
        "//third_party:fmt",
    ],
)
