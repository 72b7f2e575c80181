# shellcheck shell=bash
# Completion for ostrakon-cli. Commands, options and their choices are read from its own help;
# anything else is completed as a file name.

_ostrakon_cli() {
  local word=$2 option=$3 choices help

  help=$(LC_ALL=C "$1" "${COMP_WORDS[1]}" --help 2>/dev/null)
  # Bash parts --option=value at the equals sign.
  [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
  if ((COMP_CWORD == 1)); then
    choices="--help --version $(LC_ALL=C "$1" --help | awk '/^  [a-z]/ { print $1 }')"
  elif [[ $word == -* ]]; then
    choices=$(grep -oE -- '--[a-z][a-z-]*' <<<"$help" | sort -u)
  elif [[ $option == --method || $option == -m ]]; then
    choices=$(grep -E '^  [a-z-]+$' <<<"$help")
  elif [[ $option =~ ^--[a-z-]+$ && $help =~ $option=([a-z]+\|[a-z|]+) ]]; then
    choices=${BASH_REMATCH[1]//|/ }
  fi
  mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
}

complete -o default -F _ostrakon_cli ostrakon-cli
