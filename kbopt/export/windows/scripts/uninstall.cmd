call :ask_for_rights
if not defined has_rights goto end
set "status=0"
set "found="
rem The keys of Windows' own layouts begin with 0.
for /f "tokens=6 delims=\" %%k in ('reg.exe query "%layouts%"') do if /i "%%k" geq "a" call :remove_if_own %%k
if not defined found echo <identifier> is not installed. Nothing was changed.
if defined found echo If Settings still lists the keyboard, remove it there. Then sign out and in.
goto end

:remove_if_own
reg.exe query "%layouts%\%1" /v "%mark%" >nul 2>nul
if errorlevel 1 goto :eof
set "found=1"
call :find_file %1
rem The entry goes first, so that Windows never looks for a driver that is gone.
reg.exe delete "%layouts%\%1" /f >nul
if errorlevel 1 goto refused
echo Deleted %layouts%\%1
goto delete_file
:refused
set "status=1"
goto :eof
