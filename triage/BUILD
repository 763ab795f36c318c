load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "triage",
    deps = [
        "//base",
        "//check",
        "//check/kernel",
        "//conform/export",
        "//isa",
        "//oracle/common",
        "//shader/source",
        "//third_party:fmt",
        "//triage/reducer",
    ],
)
