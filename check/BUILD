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
        "//oracle/common",
        "//oracle/compare",
        "//oracle/explain/amdgpu",
        "//oracle/explain/r600",
        "//oracle/reference",
        "//shader/case",
        "//shader/source",
        "//third_party:fmt",
    ],
)
