#!/usr/bin/env bash
# Sets up another workspace from the examples in docs/building.md, and runs wavediff_test there.
set -euo pipefail
checkout=$(readlink -f "$(dirname "$(readlink -f "$0")")/../..")
mkdir -p "$TEST_TMPDIR"/{bin,user/shaders,user/bad,user/empty}
cp "$1" "$TEST_TMPDIR/bin/wavediff"
export PATH=$TEST_TMPDIR/bin:$PATH HOME=$TEST_TMPDIR
cd "$TEST_TMPDIR/user"

for file in WORKSPACE MODULE.bazel BUILD .bazelrc; do
  sed -n "/^# $file\$/,/^\`\`\`/p" "$checkout/docs/building.md" |
    sed -e '$d' -e "s|/path/to/wavediff|$checkout|" -e "s|=clang-19|=${CC:-clang-19}|" >"$file"
done
# From Bazel 7 on, the sandbox would hide a checkout that lies under /tmp.
echo 'build --sandbox_add_mount_pair=/tmp' >>.bazelrc

cat >shaders/plain.frag <<'END'
#version 450
layout(location = 0) in vec4 color;
layout(location = 0) out vec4 result;
void main() { result = color + 1.0; }
END
cat >bad/undefined.frag <<'END'
#version 450
layout(location = 0) out vec4 result;
void main() { vec4 unset; result = unset; }
END
cp shaders/plain.frag "bad/it's.frag"
# An llc with a bug: it subtracts where it should add.
printf '#!/bin/sh\nsed "s/= fadd /= fsub /" | llc-22 "$@"\n' >bad/llc
chmod +x bad/llc
printf '[another]\nwhy: It matches nothing.\nmessage: no such text\n' >bad/first.txt
printf '[subtracts]\nwhy: It was planted.\nrule: wrong-value\n' >bad/second.txt
cat >bad/BUILD <<'END'
load("@wavediff//:defs.bzl", "wavediff_campaign", "wavediff_test")

filegroup(name = "known", srcs = ["first.txt", "second.txt"])

[
    wavediff_test(name = name, srcs = ["it's.frag"] + more, chips = ["tonga"], llc = llc, known = known, wavediff = "wavediff")
    for name, more, llc, known in [
        ("finding", [], ":llc", None),
        ("known_finding", [], ":llc", ":known"),
        ("undecided", ["undefined.frag"], None, None),
    ]
]

wavediff_test(name = "no_regression", srcs = ["it's.frag"], chips = ["tonga"], llc = ":llc", base = ":llc", wavediff = "wavediff")

wavediff_test(name = "regression", srcs = ["it's.frag"], chips = ["tonga"], llc = ":llc", base = "llc-22", wavediff = "wavediff")

wavediff_test(name = "mesa", srcs = ["it's.frag"], chips = ["gfx1100"], compiler = "aco", radv_env = ["ACO_DEBUG=noopt"], wavediff = "wavediff")

wavediff_campaign(name = "clean", shards = 2, runs = 5, chips = ["tonga"], corpus = ["it's.frag"], wavediff = "wavediff")

wavediff_campaign(name = "hunt", runs = 3, chips = ["tonga"], llc = ":llc", base = "llc-22", args = ["--samples=0"], wavediff = "wavediff")

wavediff_test(name = "from_source", srcs = ["@wavediff//corpus:renderer"])
END
cat >empty/BUILD <<'END'
load("@wavediff//:defs.bzl", "wavediff_test")

wavediff_test(name = "none", srcs = glob(["*.frag"], allow_empty = True), wavediff = "wavediff")
END

# tools/bazel adds nothing here but, for Bazel 7 and 8, the options that the page names.
# Runs this short are over before the JVM's optimiser pays.
bazel() {
  "$checkout/tools/bazel" --output_base="$TEST_TMPDIR/output" --max_idle_secs=60 \
    --host_jvm_args=-XX:TieredStopAtLevel=1 "$@"
}
trap 'bazel shutdown' EXIT
expect() {
  grep -qE "$1" "$2" && return
  echo "FAILED: nothing matches '$1' in $2:"
  cat "$2"
  exit 1
}

bazel test --keep_going --test_output=errors --test_env={PATH,WAVEDIFF_MESA,XDG_CACHE_HOME} //:shaders_test //empty:none \
  //bad:{finding,known_finding,undecided,regression,no_regression,mesa,clean,hunt} >../log 2>&1 || true
expect '^//:shaders_test +PASSED' ../log
expect '^//bad:known_finding +PASSED' ../log
expect '^//bad:no_regression +PASSED' ../log
expect '^//bad:regression +FAILED' ../log
expect '^//bad:mesa +PASSED' ../log
expect 'agree on gfx1100.*\[aco ' bazel-testlogs/bad/mesa/test.log
expect '^//bad:finding +FAILED' ../log
expect 'output-mismatch on tonga' bazel-testlogs/bad/finding/test.log
expect '^//bad:undecided +FAILED' ../log
expect 'undefined.frag.*inconclusive' bazel-testlogs/bad/undecided/test.log
expect 'wavediff_test none has no shaders' ../log
expect '^//bad:clean +PASSED' ../log
expect '^//bad:hunt +FAILED' ../log

# Eight shards, with eight seeds, give one report.
cat bazel-testlogs/bad/hunt/shard_*/test.log | grep -o 'with seed [0-9]*' | sort -u | wc -l >../seeds
expect '^8$' ../seeds
wavediff triage bazel-testlogs/bad/hunt --llc bad/llc --time 0.5 --total-time 40 --out ../report >../triage 2>&1 || true
expect 'output-mismatch on tonga' ../triage
expect 'shard_8_of_8' ../report/index.html

# Building it all again would take minutes, so compile one file of it and analyse the rest.
bazel build --nobuild //bad:from_source @wavediff//corpus:llvm_ir @wavediff//fuzz:differential_fuzzer
bazel build @wavediff//fuzz:gcn_decoder_fuzzer --output_groups=compilation_outputs
