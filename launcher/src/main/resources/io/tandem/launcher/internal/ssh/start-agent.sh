# shellcheck shell=sh disable=SC2154
# Starts the launcher's agent on a remote host. The shell there reads java-env.sh, this file and a call of start_agent
# from its standard input, on which the launcher sends nothing more until it has read one of the lines printed here.

refuse() {
  printf 'tandem: %s\n' "$1" >&2
  exit 1
}

# Succeeds if this host sees the launcher's own jars and start-up cache, and has its JDK.
# shares_installation LAUNCHERS_JDK STARTUP_CACHES FIRST_LINE_OF_THEIR_STAMP CLASS_PATH
shares_installation() (
  [ -n "$3" ] && [ -z "${JAVA_TOOL_OPTIONS:-}${JDK_JAVA_OPTIONS:-}${_JAVA_OPTIONS:-}" ] &&
    [ "$jdk" -ef "$1" ] && [ "${2##*-}" = "${jdk_version##*-}" ] && [ -r "$2/launcher.aot" ] &&
    read -r line <"$2/stamp" && [ "$line" = "$3" ] || exit 1
  set -f
  IFS=:
  for jar in $4; do
    if [ ! -r "$jar" ] || [ "$jar" -nt "$2/launcher.aot" ] || [ "$jar" -ot "$2/launcher.aot" ]; then exit 1; fi
  done
)

# fetch_agent DIGEST BYTES
fetch_agent() {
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
}

# start_agent DIGEST BYTES, and the arguments of shares_installation
start_agent() {
  find_jdk "$3" || refuse "no JDK 25 was found. Install one there, or name its folder with -x JAVA_HOME=DIR"
  ensure_unicode
  cache=${XDG_CACHE_HOME:-$HOME/.cache}/tandem
  startup_caches=$4
  if shares_installation "$3" "$4" "$5" "$6"; then
    set -- "-XX:AOTCache=$4/launcher.aot" -cp "$6"
  else
    fetch_agent "$1" "$2"
    set -- -cp "$agent"
  fi
  # A stand-in for ssh that needs no server hands down the signals that the launcher has told it to ignore.
  heed='env --default-signal=HUP,INT,TERM'
  case $jdk in *=*) heed= ;; *) $heed true 2>/dev/null || heed= ;; esac
  # shellcheck disable=SC2086 # lists of words
  exec $heed "$jdk/bin/java" $small_jvm "$@" io.tandem.launcher.internal.ssh.Agent "$cache" "$startup_caches"
}
