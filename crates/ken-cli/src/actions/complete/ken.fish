function __ken_complete
    set -l typed (commandline --current-token --cut-at-cursor | string unescape)
    set -l before (commandline --current-process --tokenize --cut-at-cursor)
    set -l found (command ken --complete fish -- $before "$typed" 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path "$typed"
    end
end

complete --command ken --no-files --keep-order --arguments '(__ken_complete)'
