#!/usr/bin/env bash
# Builds every libFuzzer target into $OUT, by OSS-Fuzz's contract. Run it in the project's root.
set -euo pipefail
: "${OUT:?must name the folder for the targets}"
mkdir -p "$OUT/lib"
OUT=$(readlink -f "$OUT")

# All the sources are C++, so $CXX and $CXXFLAGS do the work; $CC and $CFLAGS stand in for them.
compiler=$(command -v "${CXX:-${CC:-$(tools/find_clang)}}")
read -ra flags <<<"${CXXFLAGS:-${CFLAGS:-}}"
read -ra engine <<<"${LIB_FUZZING_ENGINE:--fsanitize=fuzzer}"
# shellcheck disable=SC2016 # The loader expands $ORIGIN.
options=(--repo_env=CC="$compiler" --define=fuzzing_engine=outside --strip=never
  --spawn_strategy=local --symlink_prefix=/ '--per_file_copt=.*@-Wno-error'
  '--linkopt=-Wl,--disable-new-dtags,-rpath,$ORIGIN/lib')
for flag in "${flags[@]}"; do
  # The system's glslang is built against libstdc++.
  [[ $flag == -stdlib=* ]] || options+=(--copt="$flag" --linkopt="$flag")
done
# glslang is built without the type information that the vptr check needs.
options+=(--copt=-fno-sanitize=vptr --linkopt=-fsanitize-link-c++-runtime)
for flag in "${engine[@]}"; do options+=(--linkopt="$flag"); done

tools/bazel build "${options[@]}" //fuzz:all
built=$(tools/bazel info "${options[@]}" bazel-bin)/fuzz
for target in "$built"/*_fuzzer; do
  name=$(basename "$target")
  install "$target" "$OUT/$name"
  # The machines that run the targets have only the libraries of C and C++ themselves.
  ldd "$target" | awk '$3 ~ /^\// && $1 !~ /^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so/ { print $3 }' |
    xargs -r install -t "$OUT/lib"
  printf '[libfuzzer]\nmax_len = 65536\ntimeout = 60\n' >"$OUT/$name.options"
done

# A case says its own stage, since libFuzzer keeps no file names.
seeds=$(mktemp -d)
trap 'rm -rf "$seeds"' EXIT
while read -r file; do
  {
    grep -q '^// wavediff case' "$file" || printf '// wavediff case 1\n// stage: %s\n// end\n' "${file##*.}"
    cat "$file"
  } >"$seeds/${file//\//-}"
done < <(find corpus -name '*.frag' -o -name '*.vert' -o -name '*.comp')

seed_corpus() {
  local archive=$OUT/$1_fuzzer_seed_corpus.zip
  shift
  rm -f "$archive"
  zip --quiet --recurse-paths "$archive" "$@"
}
(cd "$seeds" && seed_corpus differential . && seed_corpus glsl .)
seed_corpus case corpus/faults corpus/llvm
seed_corpus script tests/conform/scripts
