load("//tools:rules.bzl", "wd_binary")

PASSES = [
    "allocate",
    "assign",
    "coalesce",
    "control_flow",
    "dependencies",
    "exec_ands",
    "exec_compares",
    "liveness",
    "rewrite",
    "uniformity",
    "wait_states",
    "waits",
    "whole_quad",
]

wd_binary(
    name = "instrument",
    srcs = ["instrument.cc"],
    deps = [
        "//base",
        "//glsl",
        "//third_party:fmt",
    ],
)

genrule(
    name = "switched_passes",
    # As one of `tools`, it would be built a second time.
    srcs = [":instrument"] + ["//backend/builtin/gcn:%s.cc" % name for name in PASSES],
    outs = ["switched/%s.cc" % name for name in PASSES] + ["switched/sites.cc"],
    cmd = "$(location :instrument) $(RULEDIR)/switched " +
          " ".join(["$(location //backend/builtin/gcn:%s.cc)" % name for name in PASSES]),
    tags = ["manual"],
)

# The linker takes the switched passes, and so never the plain ones from the library.
wd_binary(
    name = "mutants",
    srcs = [
        "mutants.cc",
        "switch.h",
        ":switched_passes",
    ],
    data = ["harmful.txt"],
    tags = ["manual"],
    deps = [
        "//backend/builtin",
        "//backend/builtin/gcn",
        "//base",
        "//check",
        "//fuzz/campaign:cases",
        "//third_party:fmt",
    ],
)
