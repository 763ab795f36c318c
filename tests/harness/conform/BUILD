load("//tools:rules.bzl", "wd_test")

filegroup(
    name = "scripts",
    srcs = glob(["scripts/*"]),
    visibility = ["//tools:fuzz_and_above"],
)

wd_test(
    name = "conform_test",
    srcs = ["conform_test.cc"],
    data = [":scripts"],
    deps = [
        "//harness/conform",
        "//harness/conform/export",
        "//third_party:stb",
    ],
)
