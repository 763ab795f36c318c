load("//tools:rules.bzl", "wd_library")

package(default_visibility = ["//tools:fuzz_and_above"])

wd_library(
    name = "reducer",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//fuzz/mutator",
        "//fuzz/syntax",
        "//shader",
    ],
)
