load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "kernel",
    deps = [
        "//backend:compiler",
        "//backend/hsa",
        "//base",
        "//check",
        "//oracle/common",
        "//oracle/compare",
        "//shader",
        "//shader/case",
        "//third_party:fmt",
    ],
)
