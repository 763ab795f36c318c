load("//tools:rules.bzl", "wd_library")

package(default_visibility = [
    "//shader:__subpackages__",
    "//tools:backend_and_above",
    "//tools:oracle_and_above",
])

wd_library(
    name = "shader",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//third_party:fmt",
        "//third_party:glslang",
    ],
)
