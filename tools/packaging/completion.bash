#!/usr/bin/env bash
# Bash completion for wavediff. Commands, options and faults come from the command itself.
_wavediff() {
  local word=$2 previous=$3 choices=
  case "$previous" in
    --chip) choices="$("$1" faults --json | grep -o '"chips":[^]]*' | cut -d : -f 2 | tr -cs 'a-z0-9' '\n' | sort -u) gcn rdna r600 all" ;;
    --wave) choices="32 64" ;;
    --fault) choices="$("$1" faults | cut -d ' ' -f 1) none" ;;
    --compiler) choices="builtin llvm aco" ;;
    --emit) choices="asm ir bin llvm-ir" ;;
    --format) choices="issue amber llvm-ir corpus" ;;
    --stage) choices="frag vert comp" ;;
    *)
      if ((COMP_CWORD == 1)); then
        choices="$("$1" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p') --help --version"
      elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE '^  (-[a-z],)?--[a-z-]+' | grep -o -- '--.*')
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _wavediff wavediff
