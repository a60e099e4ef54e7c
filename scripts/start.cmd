@echo off
py -3 "%~dp0bootstrap.py" companion serve %*
