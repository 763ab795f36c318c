load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "raster_test",
    srcs = ["raster_test.cc"],
    deps = ["//conform/raster"],
)
