load("//:defs.bzl", "wavediff_test")

package(default_visibility = ["//visibility:public"])

STAGES = [
    "frag",
    "vert",
    "comp",
]

[
    filegroup(
        name = folder,
        srcs = glob(["%s/**/*.%s" % (folder, stage) for stage in STAGES]),
    )
    for folder in [
        "faults",
        "llvm",
        "regressions",
        "renderer",
    ]
]

filegroup(
    name = "known",
    srcs = glob(["llvm/**/known.txt"]),
)

wavediff_test(
    name = "renderer_test",
    size = "small",
    timeout = "moderate",
    srcs = [":renderer"],
)
