# Bash completion for softsensor. All that it offers comes from the program's own help.

_softsensor() {
    local program=$1 word=$2 before=$3 words
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help | sed -n '/^Subcommands:/,$ s/^  \([a-z-]\+\) .*/\1/p')"
    elif [[ $word == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o '^  -[^ ]*' | grep -o -- '--[a-z-]*')
    elif [[ $before =~ ^--[a-z-]+$ ]]; then
        # An option's values stand between bars. Those in capitals are placeholders.
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n "s/^  \([^ ]*,\)\?$before\(,[^ ]*\)\? \([^ ]*|[^ ]*\).*/\3/p" | tr '|' '\n' | grep '^[a-z]')
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$word")
}

complete -o default -F _softsensor softsensor
