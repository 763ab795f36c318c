"""wavediff's rules for users."""

load("@rules_shell//shell:sh_test.bzl", "sh_test")

def _quoted(word):
    return "'%s'" % word.replace("'", "'\\''")

def _program(file, name):
    return "./" + file.short_path if file else name

def _check_script(ctx):
    if not ctx.files.srcs:
        fail("wavediff_test %s has no shaders: its srcs are empty. Does a glob match nothing?" % ctx.attr.test)
    llc = _program(ctx.executable.llc, ctx.attr.llc_name)
    command = [_program(ctx.executable.wavediff, ctx.attr.wavediff_name), "check"] + ctx.attr.options
    command += ["--llc=" + llc] if llc else []
    radv = _program(ctx.executable.radv, ctx.attr.radv_name)
    command += ["--radv=" + radv] if radv else []
    base = _program(ctx.executable.base, ctx.attr.base_name)
    command += ["--base=" + base] if base else []
    command += ["--known=" + file.short_path for file in ctx.files.known]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, is_executable = True, content = '#!/bin/sh\nexec %s "$@" -- %s\n' % (
        " ".join([_quoted(word) for word in command]),
        " ".join([_quoted(file.short_path) for file in ctx.files.srcs]),
    ))

    programs = [file for file in [ctx.executable.wavediff, ctx.executable.llc, ctx.executable.radv, ctx.executable.base] if file]
    runfiles = ctx.runfiles(ctx.files.srcs + ctx.files.known + programs)
    for tool in [ctx.attr.wavediff, ctx.attr.llc, ctx.attr.radv, ctx.attr.base, ctx.attr.known]:
        if tool:
            runfiles = runfiles.merge(tool[DefaultInfo].default_runfiles)
    return [DefaultInfo(files = depset([script]), runfiles = runfiles)]

_script = rule(
    implementation = _check_script,
    attrs = {
        "test": attr.string(),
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

def wavediff_test(
        name,
        srcs,
        chips = ["all"],
        llc = None,
        llc_args = [],
        known = None,
        args = [],
        data = [],
        wavediff = Label("//cli:wavediff"),
        tags = [],
        base = None,
        compiler = None,
        radv = None,
        radv_env = [],
        **kwargs):
    """A test that passes if `wavediff check` finds nothing in the shaders, and decides each one.

    Args:
      name: The name of the test.
      srcs: Case files, or plain GLSL (.frag, .vert, .comp).
      chips: Chip names, or the groups "gcn", "rdna", "r600" and "all".
      llc: An llc to test instead of the builtin compiler: a label, a name on PATH or an absolute path.
      llc_args: Arguments for that llc.
      known: The label of one or more files of known findings, which then do not fail the test.
        Their cases must be in `data`, here or in that target.
      args: More options for `wavediff check`, such as ["--parts", "--seed=3"].
      data: More files that the test needs.
      wavediff: The wavediff to run, named in the same ways as llc. By default it is built from source.
      tags: Passed to sh_test.
      base: An llc or RADV from before a change, named in the same ways. Only a regression then fails the test.
      compiler: "llvm" or "aco", to test the installed one.
      radv: A RADV to test: the label of its library, or the absolute path of that or of a build folder.
      radv_env: Its switches, such as ["ACO_DEBUG=validateir"].
      **kwargs: Passed to sh_test.
    """
    programs = {"wavediff": wavediff, "llc": llc, "radv": radv, "base": base}
    script = name + "_script"
    _script(
        name = script,
        test = name,
        srcs = srcs,
        known = known,
        options = ["--chip=" + ",".join(chips)] + ["--llc-arg=" + arg for arg in llc_args] +
                  ["--radv-env=" + setting for setting in radv_env] + (["--compiler=" + compiler] if compiler else []),
        testonly = True,
        tags = ["manual"],
        **{key + "_name" if _is_installed(value) else key: value for key, value in programs.items()}
    )

    # Bazel cannot see an installed program change, so it must not reuse an earlier pass.
    uncached = ["external"] if compiler or any([_is_installed(program) for program in programs.values()]) else []
    sh_test(
        name = name,
        srcs = [script],
        args = args,
        data = [script] + data,
        tags = tags + uncached,
        **kwargs
    )
