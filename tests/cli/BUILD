load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "cli_test",
    size = "medium",
    timeout = "long",
    srcs = [
        "campaign_test.cc",
        "check_test.cc",
        "command.h",
    ],
    data = [
        "//cli:wavediff",
        "//corpus:known",
        "//corpus:renderer",
        "//fuzz:differential_fuzzer",
    ],
    deps = ["//harness/process"],
)
