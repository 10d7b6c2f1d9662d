goto run_as_administrator

:main
set "status=0"
set "found="
rem The keys of Windows' own layouts begin with 0.
for /f "tokens=6 delims=\" %%k in ('reg.exe query "%layouts%"') do if /i "%%k" geq "a" call :remove_if_own %%k
if not "%status%"=="0" goto :eof
rem An installation that was cut short may have left its driver without an entry.
set "file=<driver>"
call :delete_file
if not defined found echo <identifier> is not installed.
if defined found echo If Settings still lists the keyboard, remove it there. Then sign out and in.
goto :eof
