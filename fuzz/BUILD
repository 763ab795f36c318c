load("//tools:rules.bzl", "wd_binary", "wd_library")

package(default_visibility = ["//visibility:public"])

wd_library(
    name = "bytes",
    hdrs = ["targets/bytes.h"],
    deps = [
        "//base",
        "//isa",
    ],
)

TARGETS = {
    "differential": [
        "//fuzz/campaign:cases",
        "//check",
    ],
    # One for each reader of outside input.
    "case": ["//check"],
    "gcn_decoder": ["//isa/gcn"],
    "glsl": [
        "//glsl",
        "//shader/legacy",
    ],
    "object": [
        "//backend/elf",
        "//backend/hsa",
    ],
    "r600_decoder": ["//isa/r600"],
    "script": ["//conform/script"],
    "spirv": [
        "//oracle/reference",
        "//shader/source",
    ],
}

[
    wd_binary(
        name = name + "_fuzzer",
        srcs = ["targets/%s_fuzzer.cc" % name],
        deps = deps + [
            ":bytes",
            "//isa",
            "//third_party:fuzzing_engine",
        ],
    )
    for name, deps in TARGETS.items()
]
