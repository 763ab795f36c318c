# project.yaml names the same system.
FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
COPY . $SRC/wavediff
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/wavediff
# The image has Clang and Bazelisk, but its Clang is set up for libc++.
RUN tools/setup libraries && apt-get install --yes libstdc++-13-dev zip
ENV USE_BAZEL_VERSION=7.7.1
