load("//tools:rules.bzl", "wd_library")

package(default_visibility = ["//tools:fuzz_and_above"])

wd_library(
    name = "mutator",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//fuzz/generator",
        "//fuzz/syntax",
        "//shader",
    ],
)
