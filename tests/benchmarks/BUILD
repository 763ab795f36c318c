load("//tools:rules.bzl", "wd_binary")

wd_binary(
    name = "stages",
    srcs = [
        "stages.cc",
        "stages_heap.cc",
        "stages_heap.h",
    ],
    deps = [
        "//base",
        "//fuzz/campaign",
        "//fuzz/campaign:cases",
        "//glsl",
        "//oracle/reference",
        "//shader",
        "//shader/case",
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
        "//base",
        "//check",
        "//fuzz/campaign",
        "//third_party:fmt",
        "//triage",
    ],
)

wd_binary(
    name = "refinding",
    srcs = ["refinding.cc"],
    data = ["//corpus:known"],
    deps = [
        "//fuzz/campaign",
        "//third_party:fmt",
    ],
)
