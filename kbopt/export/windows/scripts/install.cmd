rem The registry names the real processor even to an emulated program.
set "machine="
for /f "tokens=3" %%a in ('reg.exe query "HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Environment" /v PROCESSOR_ARCHITECTURE') do set "machine=%%a"
if /i not "%machine%"=="amd64" if /i not "%machine%"=="arm64" goto wrong_machine
if not exist "%here%%machine%\<driver>" goto not_extracted
if not exist "%here%wow64\<driver>" goto not_extracted
call :ask_for_rights
if not defined has_rights goto end

rem Note the keys and the ids that are taken.
for /f "tokens=6 delims=\" %%k in ('reg.exe query "%layouts%"') do set "kbopt_key_%%k=1"
for /f "tokens=1-4" %%a in ('reg.exe query "%layouts%" /s') do if /i "%%a %%b"=="Layout Id" set "kbopt_id_%%d=1"
set "digits=0 1 2 3 4 5 6 7 8 9 a b c d e f"
set "own="
set "key="
set "id="
set "file="
for %%x in (%digits%) do for %%y in (%digits%) do if defined kbopt_key_a0%%x%%y<locale> call :note_if_own a0%%x%%y<locale>
for %%x in (%digits%) do for %%y in (%digits%) do if not defined key if not defined kbopt_key_a0%%x%%y<locale> set "key=a0%%x%%y<locale>"
for %%x in (c d e f) do for %%y in (%digits%) do if not defined id if not defined kbopt_id_00%%x%%y if not defined kbopt_id_%%x%%y set "id=00%%x%%y"
for %%x in (%digits%) do for %%y in (%digits%) do if not defined id if not defined kbopt_id_01%%x%%y set "id=01%%x%%y"
if defined own goto installed_before
if not defined key goto no_room
reg.exe query "%layouts%\%key%" >nul 2>nul
if not errorlevel 1 goto no_room
goto copy_drivers

:installed_before
rem The entry keeps its ids, so that it stays in its users' lists.
set "key=%own%"
for /f "tokens=2,4" %%a in ('reg.exe query "%layouts%\%key%" /v "Layout Id" 2^>nul') do if "%%a"=="Id" set "id=%%b"
call :find_file %key%

:copy_drivers
if not defined id goto no_room
rem A driver of this name that is there, and in use, is the same driver.
copy /y /b "%here%%machine%\<driver>" "%system%\<driver>" >nul
if exist "%wow%" copy /y /b "%here%wow64\<driver>" "%wow%\<driver>" >nul
if not exist "%system%\<driver>" goto failed
if exist "%wow%" if not exist "%wow%\<driver>" goto failed

rem The entry names its file last, so that it is never usable before it is whole.
reg.exe add "%layouts%\%key%" /f /v "%mark%" /d kbopt >nul
if errorlevel 1 goto failed
reg.exe add "%layouts%\%key%" /f /v "Layout Id" /d %id% >nul
if errorlevel 1 goto failed
reg.exe add "%layouts%\%key%" /f /v "Layout Text" /d "<identifier>" >nul
if errorlevel 1 goto failed
reg.exe add "%layouts%\%key%" /f /v "Layout Display Name" /t REG_EXPAND_SZ /d "@%%SystemRoot%%\system32\<driver>,-1000" >nul
if errorlevel 1 goto failed
reg.exe add "%layouts%\%key%" /f /v "Layout File" /d <driver> >nul
if errorlevel 1 goto failed
echo Copied <driver> to %system% and %wow%
echo Wrote %layouts%\%key%, with Layout Id %id%
if not "%file%"=="<driver>" call :delete_file
echo.
echo <identifier> is installed. Your own keyboards and your default are as they were.
echo Sign out and in. Then add it in Settings, under Time and language, in the language's options.
set "status=0"
goto end

:note_if_own
reg.exe query "%layouts%\%1" /v "%mark%" >nul 2>nul
if not errorlevel 1 set "own=%1"
goto :eof

:failed
echo Windows refused a file or a registry value, so <identifier> was not installed.
if not defined own reg.exe delete "%layouts%\%key%" /f >nul 2>nul
if "%file%"=="<driver>" goto end
set "file=<driver>"
call :delete_file
goto end
:wrong_machine
echo Nothing was changed. These drivers are for 64-bit Windows. Use the Keyman package or the .klc file.
goto end
:not_extracted
echo Nothing was changed. Extract the whole zip file first, and run this script from the new folder.
goto end
:no_room
echo Nothing was changed. No id is free for another keyboard layout. Remove one that you do not use.
goto end
