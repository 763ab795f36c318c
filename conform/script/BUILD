load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "script",
    # For the libFuzzer target of the script readers.
    visibility = ["//fuzz:__pkg__"],
    deps = [
        "//base",
        "//conform/raster",
        "//shader",
        "//shader/source",
        "//third_party:fmt",
    ],
)
