load("//:defs.bzl", "wavediff_test")

package(default_visibility = ["//visibility:public"])

FOLDERS = [
    "aco",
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
        srcs = glob(
            ["%s/**/*.%s" % (folder, stage) for stage in STAGES],
            allow_empty = True,
        ),
    )
    for folder in FOLDERS
]

filegroup(
    name = "known",
    srcs = glob(["**/known.txt"]),
    data = [
        ":aco",
        ":llvm",
    ],
)

LLVM_IR = {
    case.rpartition(".")[0] + ".ll": case
    for case in glob(["llvm/*." + stage for stage in STAGES])
}

[
    genrule(
        name = ir + "_export",
        # As one of `tools`, wavediff would be built a second time.
        srcs = [
            case,
            "//cli:wavediff",
        ],
        outs = [ir],
        cmd = "$(location //cli:wavediff) export $(location %s) --format llvm-ir -o $@" % case,
        tags = ["manual"],
    )
    for ir, case in LLVM_IR.items()
]

filegroup(
    name = "llvm_ir",
    srcs = LLVM_IR.keys(),
    tags = ["manual"],
)

# A case with a planted fault or another compiler's bug agrees too, since `check` uses neither.
[
    wavediff_test(
        name = folder + "_test",
        size = "small",
        timeout = "moderate",
        srcs = [folder],
    )
    for folder in FOLDERS
]
