load("//tools:rules.bzl", "wd_binary")

package(default_visibility = ["//visibility:public"])

wd_binary(
    name = "differential_fuzzer",
    srcs = ["targets/differential_fuzzer.cc"],
    deps = [
        "//fuzz/campaign:cases",
        "//harness",
        "//third_party:fuzzing_engine",
    ],
)
