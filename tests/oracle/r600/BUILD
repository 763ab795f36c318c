load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "r600_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//isa",
        "//isa/r600",
        "//oracle/common",
        "//oracle/r600",
        "//shader",
    ],
)
