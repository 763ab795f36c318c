load("//tools:rules.bzl", "wd_library")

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
        "//backend:compiler",
        "//backend:drivers",
        "//base",
        "//check",
        "//fuzz/generator",
        "//fuzz/mutator",
        "//isa",
        "//shader/case",
    ],
)

wd_library(
    name = "campaign",
    srcs = [
        "campaign.cc",
        "finding_store.cc",
        "fuzz_worker.cc",
        "guided_loop.cc",
        "steering.cc",
        "steering.h",
    ],
    hdrs = [
        "campaign.h",
        "finding_store.h",
        "fuzz_worker.h",
    ],
    deps = [
        ":cases",
        "//base",
        "//check",
        "//fuzz:bytes",
        "//glsl",
        "//shader",
        "//third_party:fmt",
        "//third_party:libfuzzer",
    ],
)
