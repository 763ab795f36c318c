load("//tools:rules.bzl", "wd_binary", "wd_library")

package(default_visibility = ["//visibility:public"])

wd_library(
    name = "bytes",
    hdrs = ["targets/bytes.h"],
    visibility = ["//tools:fuzz_and_above"],
    deps = ["//isa"],
)

TARGETS = {
    "differential": [
        "//fuzz/campaign:cases",
        "//harness",
    ],
    # One for each reader of outside input.
    "case": ["//harness"],
    "gcn_decoder": ["//isa/gcn"],
    "glsl": [
        "//fuzz/syntax",
        "//shader/legacy",
    ],
    "object": ["//backend/llvm"],
    "r600_decoder": ["//isa/r600"],
    "script": ["//harness/conform/script"],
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
