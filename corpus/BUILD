load("//:defs.bzl", "wavediff_test")

package(default_visibility = ["//visibility:public"])

FOLDERS = [
    "faults",
    "llvm",
    "regressions",
    "renderer",
]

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
    for folder in FOLDERS
]

filegroup(
    name = "known",
    srcs = glob(["llvm/**/known.txt"]),
)

filegroup(
    name = "llvm_ir",
    srcs = glob(["llvm/*.ll"]),
)

# A case with a planted fault or an LLVM bug agrees too, since `check` uses neither.
[
    wavediff_test(
        name = folder + "_test",
        size = "small",
        timeout = "moderate",
        srcs = [folder],
    )
    for folder in FOLDERS
]
