#compdef ken

_ken() {
  local -a found
  found=(${(f)"$(command ken --complete zsh -- "${(@Q)words[1,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})
  if (( $#found )); then
    _describe -V ken found
  else
    _files
  fi
}

# From a folder of $fpath this file is the function itself.
if [[ $funcstack[1] == _ken ]]; then
  _ken "$@"
else
  compdef _ken ken
fi
