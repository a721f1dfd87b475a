@echo off
rem bin/run for Windows. Each Python is tried, as "python" may be only a shortcut to the Microsoft Store.
setlocal
set "found="
for %%P in ("py -3" python python3 "py -3.15" "py -3.14" "py -3.13" "py -3.12" "py -3.11") do if not defined found (
  call %%~P -c "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 16))" <nul >nul 2>&1 && set "found=%%~P"
)
if not defined found (
  echo Cheat Table needs Python 3.11 to 3.15. Get it from https://www.python.org/downloads/ 1>&2
  exit /b 1
)
%found% "%~dp0set_up.py" --run %*
exit /b %errorlevel%
