@echo off
rem The tandem command on Windows. It finds a JDK and starts the launcher.
setlocal EnableExtensions DisableDelayedExpansion

for %%h in ("%~dp0..") do set "_home=%%~fh"
rem In a checkout, it runs the release that Maven has made.
if exist "%_home%\launcher\pom.xml" for /d %%r in ("%_home%\launcher\target\dist\*") do set "_home=%%~r"
if not exist "%_home%\lib\tools" goto unbuilt

set "_jdk="
set "_named=%JAVA_HOME%"
if defined _named set "_named=%_named:"=%"
if defined _named call :try_jdk "%_named%"
for %%j in (java.exe) do call :try_jdk "%%~$PATH:j\..\.."
for %%v in ("Eclipse Adoptium" Java Microsoft Zulu "Amazon Corretto" BellSoft) do call :try_jdks "%ProgramFiles%\%%~v"
call :try_jdks "%USERPROFILE%\.jdks"
if not defined _jdk goto no_jdk

rem Options from variables may not go with a cache.
set "_cache=%_home%\cache\%_jdk_name%-%_version%"
set _quick="-Dtandem.cache=%_cache%"
rem The launcher gives the cache the date of the jars that it fits.
set "_recorded="
if exist "%_cache%\launcher.aot" for %%f in ("%_cache%\launcher.aot") do set "_recorded=%%~tf"
for %%f in ("%_home%\lib\*.jar" "%_home%\lib\tools\*.jar") do if not "%%~tf"=="%_recorded%" set "_recorded="
if defined _recorded set _quick="-Dtandem.cache=%_cache%" "-XX:AOTCache=%_cache%\launcher.aot"
if "%TANDEM_STARTUP_CACHE%"=="off" set "_quick="
for %%v in (JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS) do if defined %%v set "_quick="

set "_small=-XX:TieredStopAtLevel=1 -Xms16m -Xmx2g -XX:-UsePerfData -XX:UserThreadWaitAttemptsAtExit=0"
set "_quiet=-XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=warning,aot*=off,cds*=off:stderr"
if defined _quick set "_small=-XX:+UseSerialGC %_small%"

"%_jdk%\bin\java.exe" %_small% %_quiet% %_quick% -Dtandem.stdout.terminal=ask "-Dtandem.lib=%_home%\lib" -cp "%_home%\lib\*;%_home%\lib\tools\*" io.tandem.launcher.internal.cli.Main %*
exit /b %ERRORLEVEL%

:unbuilt
echo tandem: Tandem is not built yet. Run "mvn -Dquick -DskipTests package", or use a release archive.>&2
exit /b 1

:no_jdk
echo tandem: no JDK 25 was found. Install one, such as Temurin 25 from https://adoptium.net, and set JAVA_HOME to it.>&2
exit /b 1

:try_jdks
if defined _jdk exit /b
for /d %%j in ("%~1\*") do call :try_jdk "%%~j"
exit /b

rem Sets _jdk if the folder holds Java 25 or later. Its release file says so without starting it.
:try_jdk
if defined _jdk exit /b
if not exist "%~f1\bin\java.exe" exit /b
if not exist "%~f1\release" exit /b
set "_version=0"
for /f "usebackq tokens=1,2 delims== " %%a in ("%~f1\release") do if "%%a"=="JAVA_VERSION" set "_version=%%~b"
for /f "delims=.-+" %%m in ("%_version%") do if %%m geq 25 set "_jdk=%~f1"
for %%n in ("%~f1") do set "_jdk_name=%%~nxn"
exit /b
