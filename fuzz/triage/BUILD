load("//tools:rules.bzl", "wd_library")

wd_library(
    name = "triage",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:fuzz_and_above"],
    deps = [
        "//fuzz/campaign",
        "//fuzz/reducer",
        "//harness",
        "//shader/legacy",
        "//third_party:fmt",
    ],
)
