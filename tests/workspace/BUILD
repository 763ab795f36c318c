load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("@wavediff_system//:found.bzl", "ENVIRONMENT")

sh_test(
    name = "workspace_test",
    size = "medium",
    timeout = "long",
    srcs = ["workspace_test.sh"],
    args = ["$(rootpath //cli:wavediff)"],
    data = ["//cli:wavediff"],
    env = ENVIRONMENT,
    # It runs Bazel on the whole checkout, which is no declared input.
    tags = [
        "external",
        "local",
    ],
)
