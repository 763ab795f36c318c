load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "grouping_test",
    srcs = ["grouping_test.cc"],
    deps = ["//triage"],
)
