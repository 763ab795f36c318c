load("//tools:rules.bzl", "wd_library")

package(default_visibility = ["//tools:fuzz_and_above"])

wd_library(
    name = "syntax",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    textual_hdrs = ["builtins.inc"],
    deps = [
        "//shader",
        "//third_party:fmt",
    ],
)
