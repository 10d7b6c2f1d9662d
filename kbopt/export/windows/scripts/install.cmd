rem The registry names the real processor even to an emulated program.
set "machine="
for /f "tokens=3" %%a in ('reg.exe query "HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Environment" /v PROCESSOR_ARCHITECTURE') do set "machine=%%a"
if /i not "%machine%"=="amd64" if /i not "%machine%"=="arm64" goto wrong_machine
if not exist "%here%%machine%\<driver>" goto not_extracted
if not exist "%here%wow64\<driver>" goto not_extracted
goto run_as_administrator
:wrong_machine
echo Nothing was changed. These drivers are for 64-bit Windows. Use the Keyman package or the .klc file.
goto end
:not_extracted
echo Nothing was changed. Extract the whole zip file first, and run this script from the new folder.
goto end

:main
rem Note the keys and the ids that are taken.
for /f "tokens=6 delims=\" %%k in ('reg.exe query "%layouts%"') do set "kbopt_key_%%k=1"
for /f "tokens=1-4" %%a in ('reg.exe query "%layouts%" /s') do if /i "%%a %%b"=="Layout Id" set "kbopt_id_%%d=1"
set "digits=0 1 2 3 4 5 6 7 8 9 a b c d e f"
set "own="
set "in_other_language="
set "taken="
set "key="
set "id="
for /f "tokens=6 delims=\" %%k in ('reg.exe query "%layouts%"') do if /i "%%k" geq "a" call :note_owner %%k
for %%x in (%digits%) do for %%y in (%digits%) do if not defined key if not defined kbopt_key_a0%%x%%y<locale> set "key=a0%%x%%y<locale>"
rem Windows numbers its own layouts upward, and is near 00d0. The highest id is 0fff.
for %%x in (%digits%) do for %%y in (%digits%) do if not defined id if not defined kbopt_id_0a%%x%%y if not defined kbopt_id_a%%x%%y set "id=0a%%x%%y"
if defined taken goto is_taken
if defined own goto installed_before
set "file="
if not defined key goto no_room
reg.exe query "%layouts%\%key%" >nul 2>nul
if not errorlevel 1 goto no_room
goto copy_drivers

:installed_before
rem The entry keeps its key, so that it stays in its users' lists. It keeps its id unless Windows may want that.
set "key=%own%"
set "old_id=none"
for /f "tokens=2,4" %%a in ('reg.exe query "%layouts%\%key%" /v "Layout Id" 2^>nul') do if "%%a"=="Id" set "old_id=%%b"
if /i "%old_id:~0,2%"=="0a" set "id=%old_id%"
call :find_file %key%

:copy_drivers
if not defined id goto no_room
set "refused="
call :copy_driver %machine% "%system%"
if exist "%wow%" call :copy_driver wow64 "%wow%"
if defined refused goto failed

rem The entry names its file last, so that it is never usable before it is whole.
reg.exe add "%layouts%\%key%" /f /v "%mark%" /d kbopt >nul
if errorlevel 1 goto failed
reg.exe add "%layouts%\%key%" /f /v "Layout Id" /d %id% >nul
if errorlevel 1 goto failed
reg.exe add "%layouts%\%key%" /f /v "Layout Text" /d "<identifier>" >nul
if errorlevel 1 goto failed
call :show_name_of <driver>
if errorlevel 1 goto failed
reg.exe add "%layouts%\%key%" /f /v "Layout File" /d <driver> >nul
if errorlevel 1 goto failed
if not "%former_mark%"=="%mark%" reg.exe delete "%layouts%\%key%" /f /v "%former_mark%" >nul 2>nul
echo Copied <driver> to %system% and %wow%
echo Wrote %layouts%\%key%, with Layout Id %id%
if not "%file%"=="<driver>" call :delete_file
set "status=0"
if defined in_other_language call :remove_if_own %in_other_language%
echo.
echo <identifier> is installed. Your own keyboards and your default are as they were.
echo Sign out and in. Then add it in Settings, under Time and language, in the language's options.
goto :eof

:note_owner
call :find_owner %1
set "entry=%1"
if /i "%owner% %entry:~4%"=="this <locale>" set "own=%1"
if "%owner%"=="this" if not "%own%"=="%1" set "in_other_language=%1"
if "%owner%"=="another" set "taken=1"
goto :eof

:copy_driver
rem It gets its name only when it is whole. A driver of this name that is there, and in use, is the same driver.
copy /y /b "%here%%1\<driver>" "%~2\kbopt.draft" >nul
if errorlevel 1 set "refused=1"
if not defined refused move /y "%~2\kbopt.draft" "%~2\<driver>" >nul 2>nul
if exist "%~2\kbopt.draft" del /f "%~2\kbopt.draft"
if not exist "%~2\<driver>" set "refused=1"
goto :eof

:show_name_of
reg.exe add "%layouts%\%key%" /f /v "Layout Display Name" /t REG_EXPAND_SZ /d "@%%SystemRoot%%\system32\%1,-1000" >nul
goto :eof

:failed
echo Windows refused a file or a registry value, so <identifier> was not installed.
if not defined own reg.exe delete "%layouts%\%key%" /f >nul 2>nul
if defined file call :show_name_of %file%
if "%file%"=="<driver>" goto :eof
set "file=<driver>"
goto delete_file
:is_taken
echo Nothing was changed. A layout of another name is installed as <identifier>. Uninstall that one first.
goto :eof
:no_room
echo Nothing was changed. No id is free for another keyboard layout. Remove one that you do not use.
goto :eof
