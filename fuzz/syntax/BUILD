load("//tools:rules.bzl", "wd_library")

package(default_visibility = ["//tools:fuzz_and_above"])

wd_library(
    name = "syntax",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//shader",
        "//third_party:fmt",
    ],
)
