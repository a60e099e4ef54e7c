@echo off
cd /d "%~dp0.."
py -3 scripts\bootstrap.py --dev pytest %*
