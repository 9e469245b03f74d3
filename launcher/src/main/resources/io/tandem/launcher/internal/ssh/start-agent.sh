# shellcheck shell=sh disable=SC2154
# Starts the launcher's agent on a remote host. The shell there reads java-env.sh, this file and a call of start_agent
# from its standard input, on which the launcher sends nothing more until it has read one of the lines printed here.

refuse() {
  printf 'tandem: %s\n' "$1" >&2
  exit 1
}

# start_agent DIGEST BYTES LAUNCHERS_JDK
start_agent() {
  find_jdk "$3" || refuse "no JDK 25 was found. Install one there, or name its folder with -x JAVA_HOME=DIR"
  ensure_unicode
  cache=${XDG_CACHE_HOME:-$HOME/.cache}/tandem
  agent=$cache/agent-$1.jar
  if ! { [ -f "$agent" ] && [ "$(wc -c <"$agent")" -eq "$2" ]; }; then
    part=$(umask 077 && mkdir -p "$cache" && mktemp "$cache/part.XXXXXX") ||
      refuse "cannot write to $cache. Choose another folder with -x XDG_CACHE_HOME=DIR"
    printf '\ntandem-agent wanted\n'
    if ! { head -c "$2" >"$part" && [ "$(wc -c <"$part")" -eq "$2" ] && mv -f "$part" "$agent"; }; then
      rm -f "$part"
      refuse "cannot copy Tandem to $cache. Free some space, or choose another folder with -x XDG_CACHE_HOME=DIR"
    fi
  fi
  # A stand-in for ssh that needs no server hands down the signals that the launcher has told it to ignore.
  heed='env --default-signal=HUP,INT,TERM'
  case $jdk in *=*) heed= ;; *) $heed true 2>/dev/null || heed= ;; esac
  # shellcheck disable=SC2086 # lists of words
  exec $heed "$jdk/bin/java" $small_jvm -cp "$agent" io.tandem.launcher.internal.ssh.Agent "$cache"
}
