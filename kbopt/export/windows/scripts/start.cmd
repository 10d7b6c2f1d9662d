@echo off
rem Written by kbopt. With /quiet, it does not wait for a key at the end.
setlocal EnableExtensions DisableDelayedExpansion
set "here=%~dp0"
set "script=%~nx0"
set "option=%~1"
set "status=1"
set "PATH=%SystemRoot%\System32;%SystemRoot%\System32\WindowsPowerShell\v1.0"
set "NoDefaultCurrentDirectoryInExePath=1"

set "layouts=HKLM\SYSTEM\CurrentControlSet\Control\Keyboard Layouts"
rem Only the entries that have a value of one of these names are ever changed.
set "mark=Installed as <identifier>"
set "former_mark=Installed as <former identifier>"
rem When a 32-bit program starts this script, System32 goes by another name.
set "system=%SystemRoot%\System32"
if exist "%SystemRoot%\Sysnative\cmd.exe" set "system=%SystemRoot%\Sysnative"
set "wow=%SystemRoot%\SysWOW64"

<main>
:run_as_administrator
rem Only an administrator can make a folder there.
set "has_rights="
rd "%system%\kbopt-rights" 2>nul
md "%system%\kbopt-rights" 2>nul
if not errorlevel 1 set "has_rights=1"
rd "%system%\kbopt-rights" 2>nul
if not defined has_rights goto ask_for_rights
rem Two scripts at once would take the same free ids. Only one can have this file open.
set "has_lock="
call :with_lock 2>"%system%\kbopt.lock"
if defined has_lock del "%system%\kbopt.lock" 2>nul
if not defined has_lock echo Nothing was changed. Another of kbopt's scripts is running. Try again when it has ended.
goto end
:with_lock
set "has_lock=1"
goto main

:ask_for_rights
if "%option%"=="/elevated" goto no_rights
echo Asking for administrator rights.
rem An administrator's window sees no mapped network drive, so it gets a copy on this computer.
set "kbopt_copy=%TEMP%\kbopt-%RANDOM%%RANDOM%"
md "%kbopt_copy%" 2>nul
if errorlevel 1 goto no_rights
copy /b "%here%%script%" "%kbopt_copy%\run.cmd" >nul
for %%f in (amd64 arm64 wow64) do md "%kbopt_copy%\%%f"
for %%f in (has-title.js amd64\<driver> arm64\<driver> wow64\<driver>) do copy /b "%here%%%f" "%kbopt_copy%\%%f" >nul 2>nul
rem That window is hidden and waits for no key; this one shows what it said. PowerShell answers 10 if the work succeeded.
powershell.exe -NoProfile -Command "$q = [char]34; $in = $q + $env:kbopt_copy; $line = '/d /s /c ' + $q + $in + '\run.cmd' + $q + ' /elevated >' + $in + '\said.txt' + $q + $q; $run = Start-Process $env:ComSpec $line -Verb RunAs -WindowStyle Hidden -WorkingDirectory $env:SystemRoot -Wait -PassThru -ErrorAction Stop; if ($run.ExitCode -eq 0) { exit 10 }" 2>nul
if "%errorlevel%"=="10" set "status=0"
set "has_run="
if exist "%kbopt_copy%\said.txt" set "has_run=1"
if defined has_run type "%kbopt_copy%\said.txt"
rd /s /q "%kbopt_copy%"
if defined has_run goto end
:no_rights
echo Nothing was changed. Agree when Windows asks for rights, or right-click this script and choose "Run as administrator".
goto end

:find_owner
rem The owner of an entry is this layout, another one under its identifier, or nobody that matters here.
set "owner="
set "marked="
reg.exe query "%layouts%\%1" /v "%former_mark%" >nul 2>nul
if not errorlevel 1 set "marked=formerly"
reg.exe query "%layouts%\%1" /v "%mark%" >nul 2>nul
if not errorlevel 1 set "marked=now"
if not defined marked goto :eof
if "%marked%"=="now" set "owner=this"
rem Up to kbopt 0.2.0, names shared identifiers. Where the driver can be read, its title decides.
call :find_file %1
cscript.exe //nologo //b "%here%has-title.js" "%system%\%file%" >nul 2>nul
if "%errorlevel%"=="10" set "owner=this"
if "%errorlevel% %marked%"=="11 now" set "owner=another"
goto :eof

:remove_if_own
call :find_owner %1
if not "%owner%"=="this" goto :eof
set "found=1"
rem The entry goes first, so that Windows never looks for a driver that is gone.
reg.exe delete "%layouts%\%1" /f >nul
if errorlevel 1 goto refused
echo Deleted %layouts%\%1
goto delete_file
:refused
echo Windows refused to delete %layouts%\%1
set "status=1"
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
if /i not "%option%"=="/quiet" if not "%option%"=="/elevated" pause
exit /b %status%
