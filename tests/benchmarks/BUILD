load("//tools:rules.bzl", "wd_binary")

wd_binary(
    name = "stages",
    srcs = [
        "stages.cc",
        "stages_heap.cc",
        "stages_heap.h",
    ],
    deps = [
        "//fuzz/campaign",
        "//harness",
        "//third_party:fmt",
    ],
)

wd_binary(
    name = "detection",
    srcs = ["detection.cc"],
    deps = [
        "//fuzz/campaign",
        "//third_party:fmt",
    ],
)

wd_binary(
    name = "grouping",
    srcs = ["grouping.cc"],
    deps = [
        "//fuzz/campaign",
        "//fuzz/triage",
        "//third_party:fmt",
    ],
)
