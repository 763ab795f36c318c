load("//tools:rules.bzl", "wd_library")

package(default_visibility = ["//tools:fuzz_and_above"])

wd_library(
    name = "cases",
    srcs = [
        "case_source.cc",
        "target_features.cc",
    ],
    hdrs = [
        "case_source.h",
        "target_features.h",
    ],
    deps = [
        "//fuzz/generator",
        "//fuzz/mutator",
        "//harness",
    ],
)

wd_library(
    name = "campaign",
    srcs = [
        "campaign.cc",
        "finding_store.cc",
        "folder.cc",
        "fuzz_worker.cc",
        "guided_loop.cc",
    ],
    hdrs = [
        "campaign.h",
        "finding_store.h",
        "folder.h",
        "fuzz_worker.h",
    ],
    deps = [
        ":cases",
        "//fuzz:bytes",
        "//fuzz/syntax",
        "//harness",
        "//third_party:fmt",
        "//third_party:libfuzzer",
    ],
)
