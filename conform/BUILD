load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "conform",
    deps = [
        "//backend:drivers",
        "//base",
        "//check",
        "//conform/device",
        "//conform/raster",
        "//conform/script",
        "//isa",
        "//oracle/compare",
        "//oracle/reference",
        "//shader",
        "//shader/legacy",
        "//third_party:fmt",
        "//third_party:pugixml",
        "//third_party:stb",
    ],
)
