"""wavediff's rules for users."""

def wavediff_test(name, srcs, chips = ["all"], llc = None, llc_args = [], known = None, args = [], data = [], **kwargs):
    """A test that passes if `wavediff check` finds nothing in the shaders, and decides each one.

    Args:
      name: The name of the test.
      srcs: Case files, or plain GLSL (.frag, .vert, .comp).
      chips: Chip names, or the groups "gcn", "r600" and "all".
      llc: An llc to test instead of the builtin compiler: a label, or a name on PATH.
      llc_args: Arguments for that llc.
      known: The label of a file of known findings, which then do not fail the test.
      args: More options for `wavediff check`, such as ["--parts", "--seed=3"].
      data: More files that the test needs.
      **kwargs: Passed to sh_test.
    """
    wavediff = str(Label("//cli:wavediff"))
    tools = [wavediff]
    options = ["--chip=" + ",".join(chips)] + ["'--llc-arg=%s'" % arg for arg in llc_args] + args
    if llc and llc.startswith((":", "//", "@")):
        tools.append(llc)
        options.append("--llc=./$(rootpath %s)" % llc)
    elif llc:
        options.append("--llc=" + llc)
    if known:
        tools.append(known)
        options.append("--known=$(rootpath %s)" % known)

    native.filegroup(name = name + "_shaders", srcs = srcs, testonly = True)
    native.sh_test(
        name = name,
        srcs = [Label("//tools:check_each")],
        args = ["$(rootpath %s)" % wavediff] + options + ["--", "$(rootpaths :%s_shaders)" % name],
        data = tools + [":%s_shaders" % name] + data,
        **kwargs
    )
