load("//tools:rules.bzl", "wd_binary", "wd_library", "wd_test")

wd_library(
    name = "survey",
    testonly = True,
    srcs = ["survey.cc"],
    hdrs = ["survey.h"],
    deps = [
        "//backend:drivers",
        "//check",
        "//fuzz/campaign:cases",
        "//fuzz/generator",
        "//isa",
        "//isa/r600",
        "//oracle/compare",
        "//oracle/reference",
        "//shader",
        "//shader/case",
    ],
)

wd_binary(
    name = "opcode_survey",
    testonly = True,
    srcs = ["survey_main.cc"],
    deps = [
        ":survey",
        "//isa/r600",
        "//third_party:fmt",
    ],
)

wd_test(
    name = "r600_test",
    srcs = ["llc_test.cc"],
    data = ["//corpus:known"],
    deps = [
        ":survey",
        "//base",
        "//check",
    ],
)
