load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "check",
    deps = [
        "//backend:compiler",
        "//backend:drivers",
        "//backend/common",
        "//base",
        "//isa",
        "//isa/gcn",
        "//isa/r600",
        "//oracle/amdgpu",
        "//oracle/common",
        "//oracle/compare",
        "//oracle/r600",
        "//oracle/reference",
        "//shader",
        "//shader/case",
        "//shader/legacy",
        "//third_party:fmt",
    ],
)
