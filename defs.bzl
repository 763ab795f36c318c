"""wavediff's rules for users."""

load("@rules_shell//shell:sh_test.bzl", "sh_test")

def _quoted(word):
    return "'%s'" % word.replace("'", "'\\''")

def _program(file, name):
    return "./" + file.short_path if file else name

# Each shard, and each of --runs_per_test, gets a seed of its own.
_CAMPAIGN = """[ -z "$TEST_SHARD_STATUS_FILE" ] || : >"$TEST_SHARD_STATUS_FILE"
seed=${{WAVEDIFF_SEED:-{seed}}}
case $seed in 0?* | *[!0-9]* | ?????????????*)
  echo "the seed must be a number of at most 12 digits, not '$seed'" >&2
  exit 2
esac
exec {command} --seed=$((seed * 1000000 + ${{TEST_RUN_NUMBER:-0}} * 1000 + ${{TEST_SHARD_INDEX:-0}})) \\
  --out="${{TEST_UNDECLARED_OUTPUTS_DIR:-$TEST_TMPDIR}}/campaign" "$@" {files}
"""

def _script_impl(ctx):
    is_campaign = ctx.attr.command == "fuzz"
    if not ctx.files.srcs and not is_campaign:
        fail("wavediff_test %s has no shaders: its srcs are empty. Does a glob match nothing?" % ctx.attr.test)
    llc = _program(ctx.executable.llc, ctx.attr.llc_name)
    command = [_program(ctx.executable.wavediff, ctx.attr.wavediff_name), ctx.attr.command] + ctx.attr.options
    command += ["--llc=" + llc] if llc else []
    radv = _program(ctx.executable.radv, ctx.attr.radv_name)
    command += ["--radv=" + radv] if radv else []
    base = _program(ctx.executable.base, ctx.attr.base_name)
    command += ["--base=" + base] if base else []
    command += ["--known=" + file.short_path for file in ctx.files.known]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, is_executable = True, content = "#!/bin/sh\n" + (
        _CAMPAIGN if is_campaign else 'exec {command} "$@" {files}\n'
    ).format(
        command = " ".join([_quoted(word) for word in command]),
        files = " ".join(["--"] + [_quoted(file.short_path) for file in ctx.files.srcs]) if ctx.files.srcs else "",
        seed = ctx.attr.seed,
    ))

    programs = [file for file in [ctx.executable.wavediff, ctx.executable.llc, ctx.executable.radv, ctx.executable.base] if file]
    runfiles = ctx.runfiles(ctx.files.srcs + ctx.files.known + programs)
    for tool in [ctx.attr.wavediff, ctx.attr.llc, ctx.attr.radv, ctx.attr.base, ctx.attr.known]:
        if tool:
            runfiles = runfiles.merge(tool[DefaultInfo].default_runfiles)
    return [DefaultInfo(files = depset([script]), runfiles = runfiles)]

_script = rule(
    implementation = _script_impl,
    attrs = {
        "test": attr.string(),
        "command": attr.string(),
        "seed": attr.int(),
        "srcs": attr.label_list(allow_files = True),
        "known": attr.label(allow_files = True),
        "options": attr.string_list(),
        # Each program is either a target or the name of one that is installed.
        "wavediff": attr.label(allow_files = True, executable = True, cfg = "target"),
        "wavediff_name": attr.string(),
        "llc": attr.label(allow_files = True, executable = True, cfg = "target"),
        "llc_name": attr.string(),
        "radv": attr.label(allow_files = True, executable = True, cfg = "target"),
        "radv_name": attr.string(),
        "base": attr.label(allow_files = True, executable = True, cfg = "target"),
        "base_name": attr.string(),
    },
)

def _is_installed(program):
    return type(program) == "string" and not program.startswith((":", "//", "@"))

def _test(
        name,
        command,
        srcs,
        options = [],
        seed = 0,
        chips = ["all"],
        llc = None,
        llc_args = [],
        known = None,
        data = [],
        wavediff = Label("//cli:wavediff"),
        tags = [],
        base = None,
        compiler = None,
        radv = None,
        radv_env = [],
        **kwargs):
    programs = {"wavediff": wavediff, "llc": llc, "radv": radv, "base": base}
    script = name + "_script"
    _script(
        name = script,
        test = name,
        command = command,
        seed = seed,
        srcs = srcs,
        known = known,
        options = options + ["--chip=" + ",".join(chips)] + ["--llc-arg=" + arg for arg in llc_args] +
                  ["--radv-env=" + setting for setting in radv_env] + (["--compiler=" + compiler] if compiler else []),
        testonly = True,
        tags = ["manual"],
        **{key + "_name" if _is_installed(value) else key: value for key, value in programs.items()}
    )

    # Bazel cannot see an installed program change, so it must not reuse an earlier pass.
    uncached = ["external"] if compiler or any([_is_installed(program) for program in programs.values()]) else []
    sh_test(name = name, srcs = [script], data = [script] + data, tags = tags + uncached, **kwargs)

def wavediff_test(name, srcs, chips = ["all"], llc = None, llc_args = [], known = None, args = [], data = [], **kwargs):
    """A test that passes if `wavediff check` finds nothing in the shaders, and decides each one.

    Args:
      name: The name of the test.
      srcs: Case files, or plain GLSL (.frag, .vert, .comp).
      chips: Chip names, or the groups "gcn", "rdna", "r600" and "all".
      llc: An llc to test instead of the builtin compiler: a label, a name on PATH or an absolute path.
      llc_args: Arguments for that llc.
      known: The label of one or more files of known findings, which then do not fail the test.
        Their cases must be in `data`, here or in that target.
      args: More options for wavediff, such as ["--parts"].
      data: More files that the test needs.
      **kwargs: wavediff, compiler, radv, radv_env and base, as docs/building.md describes them.
        The rest go to sh_test.
    """
    _test(name, "check", srcs, chips = chips, llc = llc, llc_args = llc_args, known = known, args = args, data = data, **kwargs)

def wavediff_campaign(name, shards = 8, time = 240, runs = None, seed = 1, corpus = [], **kwargs):
    """A sharded test that passes if `wavediff fuzz` finds nothing. Each shard leaves its campaign's
    folder among its undeclared outputs, for `wavediff triage`.

    Args:
      name: The name of the test.
      shards: How many campaigns, each on one core. Bazel allows up to 50.
      time: The seconds that each may take.
      runs: The shaders after which each stops, if its time has not run out.
      seed: Gives those of the shards. WAVEDIFF_SEED in the test's environment replaces it.
      corpus: Shaders to mutate.
      **kwargs: As for wavediff_test.
    """
    if "timeout" not in kwargs:
        fitting = [word for word, most in [("moderate", 300), ("long", 900), ("eternal", 3600)] if time + 30 <= most]
        if not fitting:
            fail("wavediff_campaign %s would outlast every timeout of Bazel's. " % name +
                 "Use more shards, or state a timeout and raise it with --test_timeout.")
        kwargs["timeout"] = fitting[0]
    limits = ["--time=%d" % time] + (["--runs=%d" % runs] if runs else [])
    _test(name, "fuzz", corpus, options = limits, seed = seed, shard_count = shards, **kwargs)
