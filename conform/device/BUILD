load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "device",
    deps = [
        "//backend/vulkan",
        "//base",
        "//conform/raster",
        "//third_party:fmt",
    ],
)
