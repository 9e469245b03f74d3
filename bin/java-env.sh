# shellcheck shell=sh disable=SC2034
# What starting Java takes, here and on remote hosts, to which the launcher sends this file.

# For the launcher and its agents, which only wait and copy. Their standard output is not the JVM's to write on.
small_jvm='-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xms16m -Xmx2g -XX:-UsePerfData -XX:UserThreadWaitAttemptsAtExit=0
  -XX:+DisplayVMOutputToStderr
  -Xlog:disable -Xlog:all=warning,aot*=off,cds*=off:stderr'
case "${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in *-XX:+Use*GC*) small_jvm=${small_jvm#* } ;; esac

# Sets $jdk and $jdk_version if the folder holds Java 25 or later. Its release file says so without starting it.
try_jdk() {
  [ -x "$1/bin/java" ] && [ -r "$1/release" ] || return 1
  while IFS='="' read -r release_key _ jdk_version _; do
    if [ "$release_key" = JAVA_VERSION ] && [ "${jdk_version%%[!0-9]*}" -ge 25 ]; then
      jdk=$1
      return 0
    fi
  done <"$1/release"
  return 1
}

# Looks in JAVA_HOME, on the PATH, in the folders given, and where installers put JDKs.
find_jdk() {
  try_jdk "${JAVA_HOME:-}" && return
  java_on_path=$(command -v java) && java_on_path=$(readlink -f "$java_on_path") &&
    try_jdk "${java_on_path%/bin/java}" && return
  for candidate in "$@" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/* /usr/local/* \
    ~/.sdkman/candidates/java/* ~/.jdks/* ~/.asdf/installs/java/* ~/.local/share/mise/installs/java/* ~/jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home ~/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/*/Contents/Home /usr/local/opt/openjdk*/libexec/*/Contents/Home; do
    try_jdk "$candidate" && return
  done
  return 1
}

# Under the C locale, or one that is not installed, Java garbles arguments, variables and file names that are not ASCII.
ensure_unicode() {
  case $(locale charmap 2>&1) in
    *ANSI_X3.4-1968* | *ASCII* | *locale*) export LC_ALL=C.UTF-8 ;;
  esac
}
