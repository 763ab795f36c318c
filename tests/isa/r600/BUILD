load("//tools:rules.bzl", "wd_test")

wd_test(
    name = "r600_test",
    srcs = glob(["*.cc"]),
    deps = [
        "//isa",
        "//isa/r600",
        "//shader",
    ],
)
