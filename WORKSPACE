workspace(name = "wavediff")

# Bazel fetches these rule sets even for plain cc_* targets. The stand-ins keep the build offline.
local_repository(
    name = "rules_cc",
    path = "third_party/stand_ins/rules_cc",
)

local_repository(
    name = "rules_java",
    path = "third_party/stand_ins/rules_java",
)

local_repository(
    name = "rules_python",
    path = "third_party/stand_ins/rules_python",
)

local_repository(
    name = "bazel_skylib",
    path = "third_party/stand_ins/bazel_skylib",
)

local_repository(
    name = "remote_coverage_tools",
    path = "third_party/stand_ins/remote_coverage_tools",
)
