exports_files(["check_each"])

# The layers. backend/ and oracle/ are in neither of each other's groups.
package_group(
    name = "above_base",
    includes = [
        ":backend_and_above",
        ":oracle_and_above",
    ],
    packages = ["//isa/..."],
)

package_group(
    name = "backend_and_above",
    includes = [":harness_and_above"],
    packages = ["//backend/..."],
)

package_group(
    name = "oracle_and_above",
    includes = [":harness_and_above"],
    packages = ["//oracle/..."],
)

package_group(
    name = "harness_and_above",
    includes = [":fuzz_and_above"],
    packages = ["//harness/..."],
)

package_group(
    name = "fuzz_and_above",
    packages = [
        "//cli/...",
        "//fuzz/...",
        "//tests/...",
    ],
)
