@echo off
title Cheat Table
if not exist "%~dp0bin\run.cmd" echo Extract the whole ZIP file first, then start from the new folder. & pause & exit /b 1
call "%~dp0bin\run.cmd" --open %*
if not "%errorlevel%"=="0" pause
