load("//tools:rules.bzl", "wd_test")

filegroup(
    name = "scripts",
    srcs = glob(["scripts/*"]),
    visibility = ["//tests:__subpackages__"],
)

wd_test(
    name = "conform_test",
    srcs = ["conform_test.cc"],
    data = [":scripts"],
    deps = [
        "//base",
        "//conform",
        "//conform/export",
        "//conform/script",
        "//third_party:stb",
    ],
)
