@echo off
rem Written by kbopt. With /quiet, it does not wait for a key at the end.
setlocal EnableExtensions DisableDelayedExpansion
set "kbopt_script=%~f0"
set "here=%~dp0"
set "option=%~1"
set "status=1"
set "PATH=%SystemRoot%\System32;%SystemRoot%\System32\WindowsPowerShell\v1.0"
set "NoDefaultCurrentDirectoryInExePath=1"

set "layouts=HKLM\SYSTEM\CurrentControlSet\Control\Keyboard Layouts"
rem Only the entries that have a value of this name are ever changed.
set "mark=Installed as <identifier>"
rem When a 32-bit program starts this script, System32 goes by another name.
set "system=%SystemRoot%\System32"
if exist "%SystemRoot%\Sysnative\cmd.exe" set "system=%SystemRoot%\Sysnative"
set "wow=%SystemRoot%\SysWOW64"

<main>
:ask_for_rights
rem Only an administrator can make a folder there.
set "has_rights="
rd "%system%\kbopt-rights" 2>nul
md "%system%\kbopt-rights" 2>nul
if not errorlevel 1 set "has_rights=1"
rd "%system%\kbopt-rights" 2>nul
if defined has_rights goto :eof
if "%option%"=="/elevated" goto no_rights
echo Asking for administrator rights. The work goes on in a new window.
rem PowerShell answers 10 if that work succeeded, and 11 if it failed.
powershell.exe -NoProfile -Command "$q = [char]34; $line = '/d /s /c ' + $q + $q + $env:kbopt_script + $q + ' /elevated' + $q; $run = Start-Process $env:ComSpec $line -Verb RunAs -Wait -PassThru -ErrorAction Stop; if ($run.ExitCode -eq 0) { exit 10 } else { exit 11 }" 2>nul
set "answer=%errorlevel%"
if not "%answer%"=="10" if not "%answer%"=="11" goto no_rights
if "%answer%"=="10" set "status=0"
set "option=/quiet"
goto :eof
:no_rights
echo Nothing was changed. Right-click this script and choose "Run as administrator".
goto :eof

:find_file
rem The driver of an entry, if it is one of kbopt's.
set "file=none"
for /f "tokens=2,4" %%a in ('reg.exe query "%layouts%\%1" /v "Layout File" 2^>nul') do if "%%a"=="File" set "file=%%b"
if not "%file:~0,3%"=="kb_" set "file="
goto :eof

:delete_file
if not defined file goto :eof
call :delete_from "%system%"
call :delete_from "%wow%"
goto :eof
:delete_from
if not exist "%~1\%file%" goto :eof
del /f "%~1\%file%" 2>nul
if not exist "%~1\%file%" echo Deleted %~1\%file%
if exist "%~1\%file%" echo %~1\%file% is in use. It does no harm, and you can delete it after a restart.
goto :eof

:end
if /i not "%option%"=="/quiet" pause
exit /b %status%
